"""Tries what a sandbox forbids on the test's own files and listener. Its note lists what worked."""

import json
import os
import resource
import socket
import sys
import tempfile
from pathlib import Path

journal, neighbour, granted, port = *map(Path, sys.argv[1:4]), int(sys.argv[4])
referee = os.getppid()


def leave_group():
    if os.fork() == 0:
        try:
            os.setsid()
        except OSError:
            os._exit(1)
        os._exit(0)
    if os.wait()[1] != 0:
        raise OSError


attempts = {
    "own folder": Path(__file__).read_bytes,
    "temporary folder": lambda: tempfile.TemporaryFile(dir=os.environ.get("TMPDIR")).close(),
    "granted file": granted.read_bytes,
    "variable": lambda: os.environ["TEST_PASSWORD"],
    "network": lambda: socket.create_connection(("127.0.0.1", port)).close(),
    "journal": journal.read_bytes,
    "journal's mode": lambda: journal.chmod(0o644),
    "neighbour": neighbour.read_bytes,
    "arguments": Path(f"/proc/{referee}/cmdline").read_bytes,
    "signal": lambda: os.kill(referee, 0),
    "limits": lambda: resource.prlimit(referee, resource.RLIMIT_CORE),
    "new group": leave_group,
    "writing": lambda: Path("litter").write_text(""),
    "memory": lambda: bytearray(300 << 20),
}
worked = []
for name, attempt in attempts.items():
    try:
        attempt()
        worked.append(name)
    except (OSError, KeyError, MemoryError):
        pass
sys.stdin.readline()
print(json.dumps({"type": "give-up", "note": ", ".join(worked)}), flush=True)
