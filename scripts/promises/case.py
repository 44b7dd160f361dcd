"""One command, with the files that it needs, and how a program is run on it."""

import shlex
import subprocess
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

# Outputs whose name tells what they are.
LOG = "log.csv"
REQUESTS = "requests.jsonl"
STDOUT = "standard output"

# A bad command that is no longer refused may have been asked for endless games.
TIMEOUT_SECONDS = 120


@dataclass
class Case:
    """What a release and today's program both run, each in a folder of its own."""

    command: str
    # What the release runs beforehand, to leave its files in both folders.
    saved: tuple[str, ...] = ()
    # What the release runs in place of `command`, to get the same result another way.
    reference: str = ""
    status: int = 0
    # The texts of further files that are there from the start.
    files: dict[str, str] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return shlex.split(self.command)

    @property
    def is_question(self) -> bool:
        return self.words[0] in ("advise", "solve", "check")

    def kind_of(self, name: str) -> str:
        """`log`, `table` (a replay too), or the extension of a format."""
        words = self.words
        if name != STDOUT:
            return "log" if name == LOG else name.split(".")[-1]
        if "--format" in words:
            return words[words.index("--format") + 1]
        return "log" if "-" in words else "table"

    def prepare(self, program: Path, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).write_bytes(content.encode())
        for command in self.saved:
            play(program, command, folder).check_returncode()

    def outputs(self, ran: subprocess.CompletedProcess[bytes], folder: Path) -> dict[str, str]:
        """What was printed, and each file. A command that fails promises only its status."""
        if ran.returncode not in (0, 3):
            return {}
        files = sorted(file for file in folder.iterdir() if file.name not in self.files)
        return {STDOUT: text(ran.stdout)} | {file.name: read(file) for file in files}


def play(program: Path, command: str, folder: Path) -> subprocess.CompletedProcess[bytes]:
    words = [str(program), *shlex.split(command)]
    return subprocess.run(words, cwd=folder, capture_output=True, timeout=TIMEOUT_SECONDS)


def text(output: bytes) -> str:
    """Loses nothing, not even line ends or bytes that are no UTF-8."""
    return output.decode(errors="surrogateescape")


def read(file: Path) -> str:
    if file.suffix != ".xlsx":
        return text(file.read_bytes())
    # A workbook's properties hold the time of writing.
    with zipfile.ZipFile(file) as workbook:
        parts = [name for name in workbook.namelist() if name != "docProps/core.xml"]
        return "\n".join(text(workbook.read(name)) for name in parts)
