"""Othello: outflank your opponent's discs to turn them, and have the most at the end.

Try it:  pegboard match 'program:python3 examples/games/othello.py' \
             --player builtin:random --player builtin:first
"""

import json
import sys
from typing import Any

Line = dict[str, Any]

ABOUT = """Place a disc so that it outflanks some of your opponent's, which are then turned.
A player who has no move is skipped. Most discs wins. Seat 0 is X, and seat 1 is O."""
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def turned(board: list[str], own: str, square: int) -> list[int]:
    """The squares that a disc on this empty one would turn."""
    found: list[int] = []
    for down, right in STEPS:
        row, column = square // 8 + down, square % 8 + right
        run: list[int] = []
        while 0 <= row < 8 and 0 <= column < 8 and board[8 * row + column] != ".":
            if board[8 * row + column] == own:
                found += run
                break
            run.append(8 * row + column)
            row, column = row + down, column + right
    return found


def position(board: list[str], next_seat: int) -> Line:
    rows = ["".join(board[start : start + 8]) for start in range(0, 64, 8)]
    scores = [board.count("X"), board.count("O")]
    boards = [{"title": f"Black {scores[0]}, White {scores[1]}", "rows": rows}]
    for seat in (next_seat, 1 - next_seat):
        empty = (square for square in range(64) if board[square] == ".")
        squares = [square for square in empty if turned(board, "XO"[seat], square)]
        if squares:
            legal = [{"row": square // 8, "column": square % 8} for square in squares]
            view = {"board": rows}
            return {"type": "turn", "seat": seat, "view": view, "legal": legal, "boards": boards}
    return {"type": "over", "scores": scores, "boards": boards}


def main() -> None:
    board: list[str] = []
    for line in sys.stdin:
        message = json.loads(line)
        answer: Line
        if message["type"] == "describe":
            answer = {"type": "game", "name": "othello", "seats": [2], "about": ABOUT}
            answer |= {"open": True, "opening": 4, "seat_names": ["Black", "White"]}
            answer |= {"symbols": {"X": {"seat": 0}, "O": {"seat": 1}}}
        elif message["type"] == "start":
            board = list("." * 27 + "OX......XO" + "." * 27)
            answer = position(board, 0)
        elif message["type"] == "move":
            seat, row, column = message["seat"], message["move"]["row"], message["move"]["column"]
            for square in [8 * row + column, *turned(board, "XO"[seat], 8 * row + column)]:
                board[square] = "XO"[seat]
            answer = {**position(board, 1 - seat), "text": f"row {row}, column {column}"}
        else:
            continue
        print(json.dumps({**answer, "id": message["id"]}), flush=True)


if __name__ == "__main__":
    main()
