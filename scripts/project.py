"""What the scripts share: where things are, and builds of today and of the last release."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
RESULTS = ROOT / "results"
SIMSTATS = TARGET / "release" / "simstats"
LAST_RELEASE = "f071181"


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)


def release() -> Path:
    """The last release's program, unpacked from git and built once. A shallow clone lacks it."""
    source = TARGET / f"release-{LAST_RELEASE}"
    if not source.exists():
        TARGET.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that an interrupted run leaves no half of a tree to be trusted.
        with tempfile.TemporaryDirectory(dir=TARGET) as scratch:
            archive = Path(scratch) / "source.tar"
            run("git", "archive", "--prefix=source/", "--output", archive, LAST_RELEASE)
            run("tar", "-xf", archive, "-C", scratch)
            (Path(scratch) / "source").rename(source)
    target = source / "target"
    program = target / "release" / "simstats"
    if not program.exists():
        run("cargo", "build", "--release", "--locked", "-q", "--target-dir", target, cwd=source)
    return program


def run(*words: str | Path, cwd: Path = ROOT) -> str:
    """Runs a program that must succeed, and gives its standard output."""
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def simstats(arguments: str, cwd: Path = ROOT) -> str:
    return run(SIMSTATS, *shlex.split(arguments), cwd=cwd)


def has_engine(engine: str) -> bool:
    probe = [str(SIMSTATS), "truco", "--games", "1", "--engine", engine]
    return subprocess.run(probe, capture_output=True, check=False).returncode == 0


def write_table(page: Path, name: str, rows: list[list[str]], caption: str = "") -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->` in a page."""
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    lines.insert(1, "|" + "---|" * len(rows[0]))
    start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, rest = page.read_text().split(start)
    body = "\n".join([caption, "", *lines] if caption else lines)
    page.write_text(f"{before}{start}{body}\n{rest[rest.index(end) :]}")
