"""A broken submission: it prints a dictionary where it should print JSON."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if "id" in message:
        print({"type": "guess", "code": "1122", "id": message["id"]}, flush=True)
