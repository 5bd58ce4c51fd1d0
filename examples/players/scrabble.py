"""Plays Scrabble: the longest word that crosses one tile and touches no other.

Try it:  pegboard match scrabble --games 5 --player 'python3 examples/players/scrabble.py' \
             --player builtin:play-good-word
"""

import json
import sys
from collections.abc import Iterator
from itertools import combinations

anagrams: dict[str, list[str]] = {}


def words_of(rack: str, on_board: str) -> Iterator[str]:
    for count in range(1, len(rack) + 1):
        for tiles in combinations(rack, count):
            yield from anagrams.get("".join(sorted([*tiles, *on_board])), [])


def plays_across(rows: list[str], rack: str) -> Iterator[tuple[str, int, int]]:
    """Each word, with the row and the column at which it starts."""
    tiles = {(r, c): rows[r][c].upper() for r in range(15) for c in range(15) if rows[r][c] != "."}
    if not tiles:
        yield from ((word, 7, 7) for word in words_of(rack, ""))
    for (row, column), letter in tiles.items():
        for word in words_of(rack, letter):
            start = column - word.index(letter)
            end = start + len(word)
            near = [(row + up, c) for up in (-1, 0, 1) for c in range(start, end) if c != column]
            near += [(row, start - 1), (row, end)]
            if start >= 0 and end <= 15 and not any(square in tiles for square in near):
                yield word, row, start


def choose(rows: list[str], rack: str, bag: int) -> dict[str, object]:
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    plays = [(word, f"{r + 1}{chr(65 + c)}") for word, r, c in plays_across(rows, rack)]
    plays += [(word, f"{chr(65 + c)}{r + 1}") for word, c, r in plays_across(columns, rack)]
    if not plays:
        return {"exchange": rack} if bag >= 7 else {"pass": True}
    word, at = max(plays, key=lambda play: len(play[0]))
    return {"at": at, "word": word}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "words":
        for word in (word.upper() for word in message["allowed"] if len(word) <= 8):
            anagrams.setdefault("".join(sorted(word)), []).append(word)
    elif message["type"] == "view":
        move = choose(message["board"], message["rack"], message["bag"])
    if "id" in message:
        print(json.dumps({"type": "move", **move, "id": message["id"]}), flush=True)
