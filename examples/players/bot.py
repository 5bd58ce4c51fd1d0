"""Plays Mastermind, Bulls and Cows, Jotto and Wordle: always the first code that could be right.

Try it:  pegboard match wordle --player 'python3 examples/players/bot.py'
"""

import itertools
import json
import sys
from typing import Any


def marks(secret: str, guess: str) -> str:
    """G for the right place, Y for a symbol that the secret has to spare elsewhere, else -."""
    spare = [s for s, g in zip(secret, guess) if s != g]
    result = ""
    for s, g in zip(secret, guess):
        if s == g:
            result += "G"
        elif g in spare:
            spare.remove(g)
            result += "Y"
        else:
            result += "-"
    return result


def fits(secret: str, score: dict[str, Any]) -> bool:
    """Would this secret have given that `score` line?"""
    mine = marks(secret, score["code"])
    black, white = mine.count("G"), mine.count("Y")
    if "marks" in score:
        return bool(mine == score["marks"])
    if "common" in score:
        return bool(black + white == score["common"] and secret != score["code"])
    return bool(black == score["black"] and white == score["white"])


def peg_codes(rules: dict[str, Any]) -> list[str]:
    if rules["repeats"]:
        return ["".join(c) for c in itertools.product(rules["alphabet"], repeat=rules["pegs"])]
    return ["".join(c) for c in itertools.permutations(rules["alphabet"], rules["pegs"])]


words: dict[str, list[str]] = {}
possible: list[str] = []
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "words":
        words = message
    elif message["type"] == "new-game":
        possible = peg_codes(message["rules"]) if "pegs" in message["rules"] else words["answers"]
        scores = []
    elif message["type"] == "score" and not message["solved"]:
        scores.append(message)
        possible = [code for code in possible if fits(code, message)]
        if not possible:  # A chosen secret may be any allowed word.
            possible = [word for word in words["allowed"] if all(fits(word, s) for s in scores)]
    if "id" in message:
        print(json.dumps({"type": "guess", "code": possible[0], "id": message["id"]}), flush=True)
