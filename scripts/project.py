"""What the scripts share: paths, the program, CSV files, and the tables of Markdown pages."""

import csv
import functools
import os
import shlex
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
RESULTS = ROOT / "results"

Row = dict[str, str]


def run(*words: str | Path, cwd: Path = ROOT) -> str:
    """Runs a command that must succeed, and returns its standard output."""
    return subprocess.check_output(words, cwd=cwd, text=True)


@functools.cache
def program() -> Path:
    """The program whose path is in $SIMSTATS, or else a fresh release build."""
    if path := os.environ.get("SIMSTATS"):
        return Path(path).resolve()
    run("cargo", "build", "--release", "--locked", "--quiet")
    return TARGET / "release" / "simstats"


def simstats(arguments: str, cwd: Path = ROOT) -> str:
    return run(program(), *shlex.split(arguments), cwd=cwd)


def parse_csv(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines()))


def write_csv(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def write_table(page: Path, name: str, rows: list[list[str]], caption: str = "") -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->` in a page."""
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    lines.insert(1, "|" + "---|" * len(rows[0]))
    start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, rest = page.read_text().split(start)
    body = "\n".join([caption, "", *lines] if caption else lines)
    page.write_text(f"{before}{start}{body}\n{rest[rest.index(end) :]}")
