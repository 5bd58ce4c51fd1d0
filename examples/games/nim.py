"""Nim: two players take 1 to 3 sticks in turn, and whoever takes the last one wins.

Try it:  pegboard match 'program:python3 examples/games/nim.py' \
             --player builtin:random --player builtin:first
"""

import json
import sys
from typing import Any

Line = dict[str, Any]

ABOUT = "Take 1 to 3 sticks in turn. Whoever takes the last one wins."


def boards(heap: int) -> list[Line]:
    rows = [("|" * (heap - start)).ljust(10, ".")[:10] for start in range(0, max(heap, 1), 10)]
    return [{"title": f"{heap} left", "rows": rows, "row_names": "", "column_names": ""}]


def turn(seat: int, heap: int) -> Line:
    legal = [{"take": take} for take in (1, 2, 3) if take <= heap]
    view = {"heap": heap}
    return {"type": "turn", "seat": seat, "view": view, "legal": legal, "boards": boards(heap)}


heap = 0
for line in sys.stdin:
    message = json.loads(line)
    answer: Line
    if message["type"] == "describe":
        answer = {"type": "game", "name": "nim", "seats": [2], "rules": {"heap": 10}}
        answer |= {"open": True, "about": ABOUT}
    elif message["type"] == "start":
        heap = message["rules"]["heap"]
        if type(heap) is int and 1 <= heap <= 100:
            answer = turn(0, heap)
        else:
            answer = {"type": "illegal", "message": "`heap` must be a whole number from 1 to 100"}
    elif message["type"] == "move":
        # It is one of the `legal` moves, so it needs no check.
        seat, take = message["seat"], message["move"]["take"]
        heap -= take
        if heap > 0:
            answer = {**turn(1 - seat, heap), "text": f"takes {take}"}
        else:
            scores = [1, 0] if seat == 0 else [0, 1]
            answer = {"type": "over", "scores": scores, "text": "takes the last"}
            answer["boards"] = boards(0)
    else:
        continue
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
