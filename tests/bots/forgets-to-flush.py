import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if "id" in message:
        print(json.dumps({"type": "guess", "code": "1111", "id": message["id"]}))
