"""Plays the prisoner's dilemma by the strategy that its argument names.

Try it:  pegboard tournament examples/dilemma.toml
"""

import json
import sys
from collections.abc import Callable

# Whether to defect, from the other's choices so far.
STRATEGIES: dict[str, Callable[[list[str]], bool]] = {
    "tit-for-tat": lambda theirs: theirs[-1:] == ["defect"],
    "tit-for-two-tats": lambda theirs: theirs[-2:] == ["defect", "defect"],
    "grudger": lambda theirs: "defect" in theirs,
    "always-defect": lambda theirs: True,
}

defects = STRATEGIES[sys.argv[1] if len(sys.argv) > 1 else "tit-for-tat"]
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "view":
        choice = "defect" if defects(message["theirs"]) else "cooperate"
    if "id" in message:
        print(json.dumps({"type": "move", "choice": choice, "id": message["id"]}), flush=True)
