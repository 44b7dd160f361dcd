#!/usr/bin/env python3
"""Holds today's program and library to what the first release promised.

`commands` runs both programs on hundreds of seeded commands. Exit statuses, logs and reports must
agree, and today's program must merge and extend what the first one saved. `api` fails on any change
that breaks a user of the library, whatever the version number says.

It needs git's whole history and tar, and `api` needs `cargo install --locked cargo-semver-checks`.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path

from project import ROOT, SIMSTATS, build, first_release, first_release_source
from promised_commands import ENGINES, LOG, Case, cases
from promised_output import output_difference

# A bad command that is no longer refused may have been asked for endless games.
TIMEOUT_SECONDS = 120
FEATURES = ["--default-features", "--only-explicit-features"]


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


def printed_kind(command: str) -> str:
    words = shlex.split(command)
    if "--format" in words:
        return words[words.index("--format") + 1]
    return "log" if "-" in words else "table"


def file_differences(old_folder: Path, new_folder: Path, strict: bool) -> list[str]:
    old_names = sorted(file.name for file in old_folder.iterdir())
    new_names = sorted(file.name for file in new_folder.iterdir())
    if old_names != new_names:
        return [f"the files were {old_names}, and are {new_names}"]
    found = []
    for name in old_names:
        kind = "log" if name == LOG else name.split(".")[-1]
        was, now = read(old_folder / name), read(new_folder / name)
        if difference := output_difference(kind, was, now, strict):
            found.append(f"{name}: {difference}")
    return found


def differences(case: Case, old: Path, new: Path, strict: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        old_folder, new_folder = Path(scratch) / "old", Path(scratch) / "new"
        old_folder.mkdir()
        for command in case.saved:
            play(old, command, old_folder).check_returncode()
        shutil.copytree(old_folder, new_folder)

        was = play(old, case.reference or case.command, old_folder)
        # Two programs that both refuse a mistyped case would agree, and prove nothing.
        if was.returncode != case.status:
            return [f"the old program exits with {was.returncode}: {text(was.stderr).strip()}"]
        try:
            now = play(new, case.command, new_folder)
        except subprocess.TimeoutExpired:
            return [f"it did not end in {TIMEOUT_SECONDS} seconds"]
        if now.returncode != was.returncode:
            return [f"the exit status was {was.returncode}, and is {now.returncode}"]
        if case.status != 0:
            return []

        found = file_differences(old_folder, new_folder, strict)
        kind = printed_kind(case.command)
        if difference := output_difference(kind, text(was.stdout), text(now.stdout), strict):
            found.append(f"standard output: {difference}")
        return found


def check_commands(old: Path, new: Path, strict: bool) -> tuple[int, int]:
    """Prints each difference. Gives how many commands differ, and how many there are."""
    engines = [e for e in ENGINES if play(old, f"truco -n 1 --engine {e}", ROOT).returncode == 0]
    all_cases = cases(engines)
    differing = 0
    with ThreadPoolExecutor(cpu_count()) as pool:
        results = pool.map(partial(differences, old=old, new=new, strict=strict), all_cases)
        for case, found in zip(all_cases, results, strict=True):
            if found:
                differing += 1
                notes = [f"after the old program's: simstats {command}" for command in case.saved]
                print(f"simstats {case.command}", *notes, *found, sep="\n    ", flush=True)
    return differing, len(all_cases)


def api_holds(features: str) -> bool:
    # Left to itself, the tool would let 0.1 to 0.2 break anything.
    command = ["cargo", "semver-checks", "--release-type", "minor", features]
    baseline = ["--baseline-root", str(first_release_source())]
    return subprocess.run([*command, *baseline], cwd=ROOT).returncode == 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=["commands", "api"], help="run one of the two checks")
    parser.add_argument(
        "--strict",
        action="store_true",
        help="allow no wider interval, and no change to tables, replays, pages or workbooks",
    )
    parser.add_argument("--old", type=Path, metavar="PATH", help="a build of the first release")
    parser.add_argument("--new", type=Path, metavar="PATH", help="a build of today's program")
    arguments = parser.parse_args()
    for program in (arguments.old, arguments.new):
        if program and not shutil.which(program.resolve()):
            parser.error(f"{program} is not a program")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if arguments.only != "commands" and not shutil.which("cargo-semver-checks"):
        sys.exit("The API check needs `cargo install --locked cargo-semver-checks`.")

    failures, counts = 0, []
    if arguments.only != "api":
        if not arguments.new:
            build()
        old, new = arguments.old or first_release(), arguments.new or SIMSTATS
        differing, total = check_commands(old.resolve(), new.resolve(), arguments.strict)
        failures += differing
        counts.append(f"{differing} of {total} commands differ")
    if arguments.only != "commands":
        broken = sum(not api_holds(features) for features in FEATURES)
        failures += broken
        counts.append(f"{broken} of {len(FEATURES)} API checks fail")
    print(", and ".join(counts))
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
