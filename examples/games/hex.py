"""Hex: join your two sides of a rhombus of hexagons before your opponent joins the other two.

Try it:  pegboard match 'program:python3 examples/games/hex.py' --games 2 \
             --player builtin:mcts-10 --player builtin:random
"""

import json
import sys
from typing import Any

Line = dict[str, Any]

ABOUT = "Take turns to fill a cell. Seat 0 (X) joins top to bottom, and seat 1 (O) left to right."
# Each row lies half a cell to the right of the row above it.
STEPS = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]


def joins_its_sides(rows: list[str], seat: int, cell: tuple[int, int]) -> bool:
    """Whether the chain through this cell touches both of the seat's sides."""
    size, chain, waiting = len(rows), {cell}, [cell]
    while waiting:
        row, column = waiting.pop()
        for down, right in STEPS:
            near = (row + down, column + right)
            is_inside = 0 <= near[0] < size and 0 <= near[1] < size
            if is_inside and near not in chain and rows[near[0]][near[1]] == "XO"[seat]:
                chain.add(near)
                waiting.append(near)
    return {0, size - 1} <= {link[seat] for link in chain}


def position(rows: list[str], next_seat: int, has_won: bool) -> Line:
    boards = [{"shape": "hex", "rows": rows}]
    if has_won:
        return {"type": "over", "scores": [next_seat, 1 - next_seat], "boards": boards}
    lines = range(len(rows))
    legal = [{"row": r, "column": c} for r in lines for c in lines if rows[r][c] == "."]
    view = {"board": rows}
    return {"type": "turn", "seat": next_seat, "view": view, "legal": legal, "boards": boards}


rows: list[str] = []
for line in sys.stdin:
    message = json.loads(line)
    answer: Line
    if message["type"] == "describe":
        answer = {"type": "game", "name": "hex", "seats": [2], "rules": {"size": 7}}
        answer |= {"about": ABOUT, "open": True, "opening": 2}
        answer |= {"seat_names": ["Top to bottom", "Left to right"]}
        answer |= {"symbols": {"X": {"seat": 0}, "O": {"seat": 1}}}
    elif message["type"] == "start":
        size = message["rules"]["size"]
        if type(size) is int and 2 <= size <= 19:
            rows = ["." * size] * size
            answer = position(rows, 0, has_won=False)
        else:
            answer = {"type": "illegal", "message": "`size` must be a whole number from 2 to 19"}
    elif message["type"] == "move":
        seat, row, column = message["seat"], message["move"]["row"], message["move"]["column"]
        rows[row] = rows[row][:column] + "XO"[seat] + rows[row][column + 1 :]
        answer = position(rows, 1 - seat, joins_its_sides(rows, seat, (row, column)))
        answer["text"] = f"row {row}, column {column}"
    else:
        continue
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
