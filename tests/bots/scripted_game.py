"""A game for two that adds the fields in a JSON file to its lines, and ends at the third move.

The file has them as `game`, `turn` and `over`. With `dies`, the second move ends the program.
"""

import json
import os
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    script = json.load(file)
if "BOT_PIDS" in os.environ:
    with open(os.environ["BOT_PIDS"], "a") as pids:
        print(os.getpid(), file=pids)

moves = 0
for line in sys.stdin:
    message = json.loads(line)
    moves = moves + 1 if message["type"] == "move" else 0
    if message["type"] == "describe":
        answer = {"type": "game", "name": "scripted", "seats": [2], **script.get("game", {})}
    elif moves == 2 and script.get("dies"):
        sys.exit("the rules are broken")
    elif moves < 3:
        answer = {"type": "turn", "seat": moves % 2, "view": {}, "legal": [{"step": moves}]}
        answer |= script.get("turn", {})
    else:
        answer = {"type": "over", "scores": [1, 0], **script.get("over", {})}
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
