"""Battleship, with fleets placed by chance. It hides things, and checks the moves itself.

Try it:  pegboard check 'program:python3 examples/games/battleship.py' \
             --player 'python3 examples/players/battleship.py'
"""

import json
import random
import sys
from typing import Any

Line = dict[str, Any]
Sea = list[list[str]]

SIZE, SHIPS, NAMES = 7, (4, 3, 2), ["North", "South"]
ABOUT = """Fire in turn, as in {"row":0,"column":6}, and be the first to sink a whole fleet.
In `own` and `enemy`, # is a ship, X a hit, o a miss and . water or unknown."""
SYMBOLS = {"#": {"name": "ship"}, "X": {"name": "hit"}, "o": {"name": "miss"}}


def place_fleet(chance: random.Random) -> Sea:
    sea = [["."] * SIZE for _ in range(SIZE)]
    ships = list(SHIPS)
    while ships:
        lane, start = chance.randrange(SIZE), chance.randrange(SIZE - ships[0] + 1)
        is_upright = chance.random() < 0.5
        cells = [(at, lane) if is_upright else (lane, at) for at in range(start, start + ships[0])]
        if all(sea[row][column] == "." for row, column in cells):
            for row, column in cells:
                sea[row][column] = "#"
            ships.pop(0)
    return sea


def position(seas: list[Sea], seat: int) -> Line:
    rows = [["".join(row) for row in sea] for sea in seas]
    # Only replays have these, so they may show both fleets.
    boards = [{"title": f"{name}'s sea", "rows": sea} for name, sea in zip(NAMES, rows)]
    scores = [int("#" in "".join(sea)) for sea in rows]
    if 0 in scores:
        return {"type": "over", "scores": scores, "boards": boards, "reason": "a fleet is sunk"}
    own, enemy = rows[seat], [row.replace("#", ".") for row in rows[1 - seat]]
    # A person who plays is shown these.
    known = [{"title": "Your sea", "rows": own}, {"title": "The enemy's sea", "rows": enemy}]
    view = {"own": own, "enemy": enemy, "boards": known}
    return {"type": "turn", "seat": seat, "view": view, "boards": boards}


def fire(seas: list[Sea], seat: int, move: Line) -> Line:
    # With no `legal`, a move is whatever the bot sent.
    row, column, enemy = move.get("row", -1), move.get("column", -1), seas[1 - seat]
    if not all(type(number) is int and 0 <= number < SIZE for number in (row, column)):
        return {"type": "illegal", "message": f"`row` and `column` go from 0 to {SIZE - 1}"}
    if enemy[row][column] in "Xo":
        return {"type": "illegal", "message": f"you have fired at {row},{column} before"}
    enemy[row][column], result = ("X", "hits") if enemy[row][column] == "#" else ("o", "misses")
    return {**position(seas, 1 - seat), "text": f"{result} at {row},{column}"}


seas: list[Sea] = []
for line in sys.stdin:
    message = json.loads(line)
    answer: Line
    if message["type"] == "describe":
        answer = {"type": "game", "name": "battleship", "seats": [2], "about": ABOUT}
        answer |= {"seat_names": NAMES, "symbols": SYMBOLS}
    elif message["type"] == "start":
        chance = random.Random(message["seed"])
        seas = [place_fleet(chance), place_fleet(chance)]
        answer = position(seas, 0)
    elif message["type"] == "move":
        answer = fire(seas, message["seat"], message["move"])
    else:
        continue
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
