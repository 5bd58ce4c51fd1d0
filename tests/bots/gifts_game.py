"""Each seat moves twice in a row. `share` gives it 3 and each other seat 4; `keep` gives it 1.

So sharing makes the highest score, and keeping wins. The first argument adds to the description.
"""

import json
import sys

GAME = {"type": "game", "name": "gifts", "seats": [2, 1, 3], "open": True, "forfeit_score": 0}
GAME.update(json.loads(sys.argv[1]))

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "describe":
        print(json.dumps({**GAME, "id": message["id"]}), flush=True)
        continue
    if message["type"] == "start":
        scores, moves = [0] * message["seats"], 0
    else:
        own, others = (3, 4) if "share" in message["move"] else (1, 0)
        for seat in range(len(scores)):
            scores[seat] += own if seat == message["seat"] else others
        moves += 1
    legal = [{"share": True}, {"keep": True}]
    answer = {"type": "turn", "seat": moves // 2, "view": {}, "legal": legal}
    if moves == 2 * len(scores):
        answer = {"type": "over", "scores": scores}
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
