"""Plays as the Python starter does, but caches its moves, which leaves the referee more to show."""

import functools
import itertools
import json
import sys

Rows = tuple[tuple[str, int, int], ...]


def score(secret: str, guess: str) -> tuple[int, int]:
    black = sum(s == g for s, g in zip(secret, guess))
    return black, sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - black


@functools.cache
def possible(rows: Rows) -> list[str]:
    if not rows:
        return ["".join(code) for code in itertools.product("123456", repeat=4)]
    guess, black, white = rows[-1]
    return [code for code in possible(rows[:-1]) if score(code, guess) == (black, white)]


rows: Rows = ()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "new-game":
        rows = ()
    elif message["type"] == "score":
        rows += ((message["code"], message["black"], message["white"]),)
    if "id" in message:
        answer = {"type": "guess", "code": possible(rows)[0], "id": message["id"]}
        print(json.dumps(answer), flush=True)
