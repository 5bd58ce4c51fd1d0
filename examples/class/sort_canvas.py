"""Sorts Canvas's bulk download into a folder for each student.

Usage: python3 sort_canvas.py submissions.zip handed-in

`lastfirst_LATE_12345_678901_bot-1.py` becomes `lastfirst_12345/bot.py`, and a zip is unpacked.
The folder of each student in the download is replaced. A roster finds it by the `id` 12345.
In anonymous grading, Canvas gives no name, and the folder is one like `anon_x7KpQ`.
"""

import io
import math
import re
import shutil
import statistics
import sys
import zipfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

OWNER_AND_FILE = r"(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<number>\d+)_(?P<file>.+)"
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5})_(?P<number>\d+)_(?P<file>.+)")
NAMED = re.compile(r"(?P<name>.*?_)" + OWNER_AND_FILE)
# A group's name may end in a number, as `team_1` does.
NUMBERED = re.compile(r"(?P<name>.*?_\d+_)" + OWNER_AND_FILE)
TYPED_IN = re.compile(r".*_\d+_(text|link)\.html")
# To a name that the student has used before, Canvas adds a number, and in the end a UUID.
REPEAT = re.compile(r"-(\d+|(?P<uuid>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}))(?=(\.\w+)*$)")
CODE = re.compile(r"[^.]*|.*\.(py|java|[ch](pp)?|cc|rs|go|m?js|ts|sh|rb|kt|cs|hs|ml|rkt|jl)", re.I)
MAX_UNPACKED_BYTES = 200 << 20


class Upload(NamedTuple):
    entry: str
    folder: str
    is_late: bool
    number: int
    file: str


class File(NamedTuple):
    content: bytes
    has_run_bit: bool = False


Files = dict[PurePosixPath, File]


def warn(text: str) -> None:
    print(text, file=sys.stderr)


def readings(entry: str) -> list[Upload]:
    """There are two for `a_1_2_3_b`, where the 1 may end a name or the 3 may start a file's."""
    name = PurePosixPath(entry).name
    if TYPED_IN.fullmatch(name):
        return []
    matches = [ANONYMOUS.fullmatch(name) or NAMED.fullmatch(name)]
    numbered = NUMBERED.fullmatch(name)
    if matches[0] and numbered and numbered.end("name") == matches[0].start("number"):
        matches += [] if matches[0]["late"] or matches[0].re is ANONYMOUS else [numbered]
    uploads = []
    for found in filter(None, matches):
        folder = re.sub(r"[^\w-]", "", found.groupdict().get("name", "") + found["id"])
        file = found["file"].replace("\\", "_")
        uploads.append(Upload(entry, folder, bool(found["late"]), int(found["number"]), file))
    return uploads


def identify(entries: list[str]) -> list[Upload]:
    choices = {entry: readings(entry) for entry in entries}
    certain = [found[0] for found in choices.values() if len(found) == 1]
    folders = {upload.folder for upload in certain}
    sizes = [math.log1p(upload.number) for upload in certain]
    usual = statistics.median(sizes) if sizes else None

    def oddness(upload: Upload) -> tuple[bool, float]:
        # One assignment's uploads have numbers of like size, and a site has more files than users.
        size = math.log1p(upload.number)
        return upload.folder not in folders, -size if usual is None else abs(size - usual)

    uploads = []
    for entry, found in choices.items():
        if not found:
            warn(f"skipped {entry!r}, which is not named as Canvas names an uploaded file")
            continue
        best = min(found, key=oddness)
        if best.folder not in folders:
            warn(f"took {entry!r} for the file {best.file!r} of {best.folder}")
        uploads.append(best)
    return uploads


def unpack(content: bytes) -> Files:
    """The files of a student's zip, without any folders that hold them all."""
    files: Files = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it has over {MAX_UNPACKED_BYTES >> 20} MiB")
        for entry in archive.infolist():
            path = PurePosixPath(entry.filename.replace("\\", "/"))
            if path.is_absolute() or ".." in path.parts or ":" in entry.filename:
                raise ValueError(f"{entry.filename!r} leads out of its folder")
            is_clutter = "__MACOSX" in path.parts or path.name in ("", ".DS_Store")
            if not is_clutter and not entry.filename.endswith(("/", "\\")):
                files[path] = File(archive.read(entry), bool(entry.external_attr >> 16 & 0o100))
    while len({path.parts[0] for path in files}) == 1 and all(path.parts[1:] for path in files):
        files = {PurePosixPath(*path.parts[1:]): file for path, file in files.items()}
    return files


def names_for(name: str, other_code: bytes) -> list[str]:
    """The 4 of `openings-4.txt` may be Canvas's or the student's, and only their code can tell."""

    def is_mentioned(file: str) -> bool:
        return bool(
            re.search(rb"(?<![\w-])" + re.escape(file.encode()) + rb"(?![\w-])", other_code)
        )

    repeat = REPEAT.search(name)
    if not repeat or not repeat.start() or is_mentioned(name):
        return [name]
    plain = name[: repeat.start()] + name[repeat.end() :]
    if repeat["uuid"] or CODE.fullmatch(plain) and ("." in plain or plain.lower() == "makefile"):
        return [plain]
    return [plain] if is_mentioned(plain) else [name, plain]


def write(path: Path, file: File) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.content)
    # A lone file, or a zip from Windows, comes without run bits.
    if file.has_run_bit or file.content.startswith((b"#!", b"\x7fELF")):
        mode = path.stat().st_mode
        path.chmod(mode | (mode & 0o444) >> 2)


def fill(folder: Path, uploads: list[Upload], download: zipfile.ZipFile) -> None:
    """Of two files with one name, the newer is kept."""
    contents: dict[Upload, Files] = {}
    for upload in sorted(uploads, key=lambda upload: -upload.number):
        try:
            content = download.read(upload.entry)
            is_zip = upload.file.lower().endswith(".zip")
            lone = {PurePosixPath(upload.file): File(content)}
            contents[upload] = unpack(content) if is_zip else lone
        except Exception as error:
            # A damaged zip fails in many ways, and none of them may stop the class.
            warn(f"skipped {upload.entry!r}: {error}")
    for upload, files in contents.items():
        if not upload.file.lower().endswith(".zip"):
            others = (item for own in contents if own != upload for item in contents[own].items())
            code = b"\n".join(file.content for path, file in others if CODE.fullmatch(path.name))
            (file,) = files.values()
            files = {PurePosixPath(name): file for name in names_for(upload.file, code)}
        for path, file in files.items():
            try:
                if (folder / path).exists():
                    warn(f"{folder.name} has several of {str(path)!r}; the newest is kept")
                else:
                    write(folder / path, file)
            except (OSError, ValueError) as error:
                warn(f"skipped {str(path)!r} of {folder.name}: {error}")


def sort(download: zipfile.ZipFile, handed_in: Path) -> None:
    students: dict[str, list[Upload]] = {}
    for upload in identify(download.namelist()):
        students.setdefault(upload.folder, []).append(upload)
    for name, uploads in sorted(students.items()):
        shutil.rmtree(handed_in / name, ignore_errors=True)
        (handed_in / name).mkdir(parents=True)
        print(name + (" (late)" if any(upload.is_late for upload in uploads) else ""))
        fill(handed_in / name, uploads, download)


if __name__ == "__main__":
    if len(sys.argv) != 3 or not zipfile.is_zipfile(sys.argv[1]):
        sys.exit("usage: sort_canvas.py DOWNLOAD.zip FOLDER, with the zip as Canvas gives it")
    sort(zipfile.ZipFile(sys.argv[1]), Path(sys.argv[2]))
