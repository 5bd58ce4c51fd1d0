"""The prisoner's dilemma: in each round both choose in secret to cooperate or to defect.

It is ranked by score, since whoever always defects loses to nobody and still does badly.

Try it:  pegboard tournament examples/dilemma.toml
"""

import json
import sys
from typing import Any

Line = dict[str, Any]

ABOUT = "Two who cooperate get 3 each, and two who defect 1. One who defects alone gets all 5."
PAYOFFS = {
    ("cooperate", "cooperate"): 3,
    ("cooperate", "defect"): 0,
    ("defect", "cooperate"): 5,
    ("defect", "defect"): 1,
}


def position(choices: list[str], rounds: int) -> Line:
    """The `choices` go seat 0, seat 1, seat 0 and so on."""
    seat = len(choices) % 2
    # Seat 1 must not see what seat 0 has just chosen.
    shown = [choices[0 : len(choices) - seat : 2], choices[1::2]]
    picture = ["".join(choice[0].upper() for choice in own) for own in shown]
    if len(choices) == 2 * rounds:
        scores = [sum(PAYOFFS[pair] for pair in zip(shown[own], shown[1 - own])) for own in (0, 1)]
        return {"type": "over", "scores": scores, "picture": picture}
    view = {"yours": shown[seat], "theirs": shown[1 - seat]}
    legal = [{"choice": "cooperate"}, {"choice": "defect"}]
    return {"type": "turn", "seat": seat, "view": view, "legal": legal, "picture": picture}


choices: list[str] = []
rounds = 0
for line in sys.stdin:
    message = json.loads(line)
    answer: Line
    if message["type"] == "describe":
        answer = {"type": "game", "name": "dilemma", "seats": [2], "rules": {"rounds": 30}}
        answer |= {"rank_by": "score", "forfeit_score": 0, "about": ABOUT}
    elif message["type"] == "start":
        choices, rounds = [], message["rules"]["rounds"]
        if type(rounds) is int and 1 <= rounds <= 200:
            answer = position(choices, rounds)
        else:
            answer = {"type": "illegal", "message": "`rounds` must be a whole number from 1 to 200"}
    elif message["type"] == "move":
        choices.append(message["move"]["choice"])
        answer = {**position(choices, rounds), "text": f"{choices[-1]}s"}
    else:
        continue
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
