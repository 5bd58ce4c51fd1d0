"""Plays Othello with the `choose` of the `player.py` in the current folder."""

import importlib
import json
import operator
import os
import random
import sys

from position import Position

# Whatever a student prints must not be taken for a move.
answers, sys.stdout = sys.stdout, sys.stderr
sys.path.insert(0, os.getcwd())
choose = importlib.import_module("player").choose

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "new-game":
        random.seed(message.get("seed"))
    elif message["type"] == "view":
        position = Position(list("".join(message["board"])), "XO"[message["seat"]])
    if "id" in message:
        seconds_left = message.get("time_left_ms", float("inf")) / 1000
        row, column = divmod(operator.index(choose(position, seconds_left)), 8)
        answer = {"type": "move", "row": row, "column": column, "id": message["id"]}
        print(json.dumps(answer), file=answers, flush=True)
