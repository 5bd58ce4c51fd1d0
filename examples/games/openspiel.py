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
IS_CHESS = KIND.short_name == "chess"
# OpenSpiel gives Black seat 0, although White moves first.
CHESS_PIECES = dict(zip("kqrbnpKQRBNP", "♚♛♜♝♞♟♔♕♖♗♘♙"))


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
        "seat_names": ["Black", "White"] if IS_CHESS else None,
        "symbols": symbols(),
    }


def symbols() -> Line:
    if IS_CHESS:
        return {piece: {"seat": int(letter.isupper())} for letter, piece in CHESS_PIECES.items()}
    return {"x": {"seat": 0}, "o": {"seat": 1}} if GAME.num_players() == 2 else {}


def table(state: Any) -> Line:
    """A board for chess and for a plain grid of x and o, and otherwise OpenSpiel's own text."""
    lines = str(state).splitlines()
    if IS_CHESS:
        ranks = lines[0].split()[0].split("/")
        rows = ["".join(CHESS_PIECES.get(it) or "." * int(it) for it in rank) for rank in ranks]
        return {"boards": [{"rows": rows, "column_names": "abcdefgh", "row_names": "87654321"}]}
    if len({len(line) for line in lines}) == 1 and set("".join(lines)) <= set(".xo"):
        return {"boards": [{"rows": lines}]}
    return {"picture": lines}


def why_chess_ended(state: Any) -> str:
    position = str(state).split()
    pieces = [letter for letter in position[0].lower() if letter in "qrbnp"]
    if any(state.returns()):
        return "checkmate"
    if int(position[4]) >= 100:
        return "fifty moves without a capture or a pawn's move"
    if not GAME.new_initial_state(str(state)).is_terminal():
        return "the same position three times"
    can_mate = set(pieces) - {"b"} and pieces != ["n"]
    return "stalemate" if can_mate else "too few pieces to mate"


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
        if state.is_terminal():
            reason = why_chess_ended(state) if IS_CHESS else None
            return {"type": "over", "scores": state.returns(), "reason": reason, **table(state)}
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
        return {"type": "turn", "seat": seat, "view": view, "legal": legal, **table(state)}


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
