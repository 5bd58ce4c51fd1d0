"""Any game of OpenSpiel (`pip install open_spiel`), but for its mean-field ones.

Try it:  pegboard match 'program:python3 examples/games/openspiel.py "go(board_size=5)"' \
             --player builtin:random --player builtin:first
"""

import json
import random
import sys
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

Line = dict[str, Any]

if len(sys.argv) != 2:
    sys.exit("name one OpenSpiel game, such as chess or 'kuhn_poker(players=3)'")
GAME = pyspiel.load_game(sys.argv[1])
KIND = GAME.get_type()


def description() -> Line:
    kinds = pyspiel.GameType
    has_no_chance = KIND.chance_mode == kinds.ChanceMode.DETERMINISTIC
    is_open = (
        has_no_chance
        and KIND.information == kinds.Information.PERFECT_INFORMATION
        and KIND.dynamics == kinds.Dynamics.SEQUENTIAL
    )
    is_rivalry = KIND.utility in (kinds.Utility.ZERO_SUM, kinds.Utility.CONSTANT_SUM)
    needs_opening = is_open and is_rivalry and GAME.num_players() > 1
    return {
        "type": "game",
        "name": KIND.short_name,
        "about": KIND.long_name,
        "seats": [GAME.num_players()],
        "open": is_open,
        "opening": min(4, GAME.max_game_length() // 4) if needs_opening else 0,
        "rank_by": "wins" if is_rivalry or GAME.num_players() == 1 else "score",
        "forfeit_score": max(GAME.min_utility(), -1e9),
    }


class Match:
    def __init__(self, seed: str) -> None:
        self.chance = random.Random(seed)
        game = GAME
        if "rng_seed" in KIND.parameter_specification:
            # Such a game draws its own chance.
            seeded = {**GAME.get_parameters(), "rng_seed": self.chance.randrange(2**31)}
            game = pyspiel.load_game(KIND.short_name, seeded)
        self.state = game.new_initial_state()
        # Simultaneous moves are asked for one by one, and wait here unseen.
        self.waiting: list[int] = []

    def play(self, action: int) -> None:
        if not self.state.is_simultaneous_node():
            self.state.apply_action(action)
            return
        self.waiting.append(action)
        if len(self.waiting) == GAME.num_players():
            self.state.apply_actions(self.waiting)
            self.waiting = []

    def position(self) -> Line:
        state = self.state
        while state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes())
            state.apply_action(self.chance.choices(outcomes, weights)[0])
        picture = str(state).splitlines()
        if state.is_terminal():
            return {"type": "over", "scores": state.returns(), "picture": picture}
        seat = len(self.waiting) if state.is_simultaneous_node() else state.current_player()
        actions = state.legal_actions(seat)
        if not actions:
            self.play(0)  # This seat sits a simultaneous round out.
            return self.position()
        view = {"names": [state.action_to_string(seat, action) for action in actions]}
        if KIND.provides_observation_string:
            view["observation"] = state.observation_string(seat)
        if KIND.provides_information_state_string:
            view["information"] = state.information_state_string(seat)
        legal = [{"action": action} for action in actions]
        return {"type": "turn", "seat": seat, "view": view, "legal": legal, "picture": picture}


for line in sys.stdin:
    message = json.loads(line)
    answer: Line
    if message["type"] == "describe":
        answer = description()
    elif message["type"] == "start":
        match = Match(message["seed"])
        answer = match.position()
    elif message["type"] == "move":
        text = match.state.action_to_string(message["seat"], message["move"]["action"])
        match.play(message["move"]["action"])
        answer = {**match.position(), "text": text}
    else:
        continue
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
