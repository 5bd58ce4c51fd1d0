"""Grades `submission` by `source/class.toml`, and writes `results/results.json`.

Usage: python3 autograde.py SECONDS MEMORY_MIB

A bot must not write its own results, or read the seed. So it runs in pegboard's sandbox, or as
the user `nobody` on a machine that has no sandbox.
"""

import importlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

RESULTS = Path("results/results.json")
TOO_SLOW = """\
Your bot has no marks yet, because its games were not over after {seconds} seconds, which is all \
the time that the autograder has. It may have only half a core, so it can take twice as long as \
your own computer. Make your bot think for less time, and hand it in again. If it keeps to the \
handout's limits, you can also ask the course staff to grade it with more time."""

# pegboard starts this as root, in its private copy of the submission. A baseline that shares a
# language with the students stays root, so that no bot can stop it.
AS_NOBODY = """\
#!/bin/sh
set -e
case $(pwd -P)/ in *{work}/course/*) exec "$@" ;; esac
for folder in "$(pwd -P)" "$TMPDIR"; do
    case $folder in {work}/tmp/*) ;; *) continue ;; esac
    [ ! -O "$folder" ] || chown -hR 65534:65534 "$folder"
    while folder=${{folder%/*}}; [ "$folder" != {work} ]; do chmod o+x "$folder"; done
done
[ -d "$TMPDIR" ] && [ ! -O "$TMPDIR" ] || export TMPDIR=/tmp
export HOME="$TMPDIR"
export JAVA_TOOL_OPTIONS="-Xmx{heap}m -XX:-UsePerfData $JAVA_TOOL_OPTIONS"
exec prlimit --data={memory} --nproc=512 \\
    setpriv --reuid=65534 --regid=65534 --clear-groups --no-new-privs --pdeathsig=keep -- "$@"
"""


def has_sandbox(empty_folder: Path) -> bool:
    trial = "pegboard check mastermind --sandbox --player 'pegboard bot random'"
    done = subprocess.run(shlex.split(trial), cwd=empty_folder, stdout=subprocess.DEVNULL)
    return done.returncode == 0


def as_toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(map(as_toml_pair, value.items())) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def as_toml_pair(pair: tuple[str, Any]) -> str:
    return f"{as_toml(pair[0])} = {as_toml(pair[1])}"


def share(path: Path, course: Path) -> None:
    """Lets every user read one of the course's files or folders."""
    if course in path.parents and path.exists():
        subprocess.run(["chmod", "-R", "o+rX", path], check=True)
        for folder in path.relative_to(course).parents:
            (course / folder).chmod((course / folder).stat().st_mode | 0o001)


def confine_to_nobody(work: Path, memory: int) -> Path:
    """Returns a copy of the assignment in which `as-nobody` starts all that a student wrote."""
    if os.geteuid() != 0:
        sys.exit("There is no sandbox here, and only root can run a bot as another user.")
    for folder in ("source", "results"):
        os.chmod(folder, 0o700)
    course = work / "course"
    shutil.copytree("source", course, symlinks=True)
    subprocess.run(["chmod", "-R", "go=", course], check=True)
    work.chmod(0o711)
    wrapper = work / "as-nobody"
    # Java's heap gets the same part of the memory as in the sandbox.
    wrapper.write_text(AS_NOBODY.format(work=work, heap=memory * 7 // 10, memory=memory << 20))
    wrapper.chmod(0o700)

    toml = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "tomli")
    assignment = toml.loads((course / "class.toml").read_text(encoding="utf-8-sig"))
    for table in [assignment.get("defaults", {}), *assignment.get("language", [])]:
        named = re.findall(r"\{root\}/([^\s:;,'\"\\)&|=*]+)", as_toml(table))
        for name in named + table.get("read", []):
            share(Path(os.path.normpath(course / name.removeprefix("{root}/"))), course)
        for key in table.keys() & {"build", "command"}:
            words = table[key]
            table[key] = f"{wrapper} {words}" if isinstance(words, str) else [str(wrapper), *words]
    text = "\n".join(map(as_toml_pair, assignment.items()))
    (course / "class.toml").write_text(text, encoding="utf-8")
    return course / "class.toml"


def grade(work: Path, seconds: int, memory: int) -> str:
    deadline = time.monotonic() + seconds
    (work / "tmp").mkdir(0o700)
    if has_sandbox(work / "tmp"):
        assignment, flags = Path("source/class.toml"), ["--sandbox", f"--memory={memory}"]
    else:
        print("So the bot runs as the user `nobody`.", file=sys.stderr)
        assignment, flags = confine_to_nobody(work, memory), ["--no-sandbox"]
    marks = work / "results.json"
    # There is memory for only one bot.
    command = ["pegboard", "grade", str(assignment), "--player=./submission", "--jobs=1", *flags]
    environment = {**os.environ, "TMPDIR": str(work / "tmp")}
    with subprocess.Popen([*command, f"--gradescope={marks}"], env=environment) as referee:
        try:
            status = referee.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            referee.kill()
            return json.dumps({"score": 0, "output": TOO_SLOW.format(seconds=seconds)})
    # Status 1 only means that a mark was missed.
    if status not in (0, 1):
        sys.exit(f"pegboard ended with status {status}.")
    # A student runs the commands on the page in their own folder.
    text = marks.read_text(encoding="utf-8").replace(f"{work}/as-nobody ", "")
    for folder in (Path("submission"), assignment.parent):
        text = text.replace(str(folder.resolve()), ".")
    return text


def main() -> None:
    seconds, memory = map(int, sys.argv[1:])
    work = Path(tempfile.mkdtemp(dir="/tmp")).resolve()
    try:
        RESULTS.write_text(grade(work, seconds, memory), encoding="utf-8")
    finally:
        shutil.rmtree(work, ignore_errors=True)


if __name__ == "__main__":
    main()
