"""Keeps its list of codes from game to game. With the argument `refills`, it hides that."""

import itertools
import json
import sys

everything = ["".join(code) for code in itertools.product("123456", repeat=4)]
codes = everything
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "score":
        guess, black = message["code"], message["black"]
        codes = [code for code in codes if sum(a == b for a, b in zip(code, guess)) == black]
    if not codes and "refills" in sys.argv:
        codes = everything
    if "id" in message:
        print(json.dumps({"type": "guess", "code": codes[0], "id": message["id"]}), flush=True)
