#!/usr/bin/env python3
"""Holds today's program and library to what each release promised.

`commands` runs a release and today's program on hundreds of seeded commands. Exit statuses, logs,
reports, answers and bots' requests must agree, and today's program must merge and extend what the
release saved. `api` fails on any change that breaks a user of the library, whatever the version
number says.

To build a release it needs git's whole history and tar. `api` needs those too, and
`cargo install --locked cargo-semver-checks`.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from os import cpu_count
from pathlib import Path

from project import RELEASES, ROOT, SIMSTATS, build, release, release_source
from promises import first_commands, second_commands, second_questions
from promises.case import TIMEOUT_SECONDS, Case, play, text
from promises.differences import output_difference, text_difference

FEATURES = {
    1: ["--default-features", "--only-explicit-features"],
    2: [
        "--default-features",
        "--only-explicit-features",
        "--only-explicit-features --features requests",
    ],
}


def differences(case: Case, number: int, old: Path, new: Path, strict: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        old_folder, new_folder = Path(scratch) / "old", Path(scratch) / "new"
        old_folder.mkdir()
        case.prepare(old, old_folder)
        shutil.copytree(old_folder, new_folder)

        was = play(old, case.reference or case.command, old_folder)
        # Two programs that both refuse a mistyped case would agree, and prove nothing.
        if was.returncode != case.status:
            return [f"the release exits with {was.returncode}: {text(was.stderr).strip()}"]
        try:
            now = play(new, case.command, new_folder)
        except subprocess.TimeoutExpired:
            return [f"it did not end in {TIMEOUT_SECONDS} seconds"]
        if now.returncode != was.returncode:
            return [f"the exit status was {was.returncode}, and is {now.returncode}"]
        before, after = case.outputs(was, old_folder), case.outputs(now, new_folder)

    if list(before) != list(after):
        return [f"the outputs were {list(before)}, and are {list(after)}"]
    found = []
    for name in before:
        if strict:
            difference = text_difference(before[name], after[name])
        else:
            difference = output_difference(case, name, before[name], after[name], number)
        if difference:
            found.append(f"{name}: {difference}")
    return found


def cases_of(number: int, program: Path) -> list[Case]:
    def has(engine: str) -> bool:
        return play(program, f"truco -n 1 --engine {engine}", ROOT).returncode == 0

    cases = first_commands.cases(list(filter(has, first_commands.ENGINES)))
    if number >= 2:
        cases += chain(*second_commands.cases().values(), *second_questions.cases().values())
    return cases


def check_commands(number: int, old: Path, new: Path, strict: bool) -> tuple[int, int]:
    """Prints each difference. Gives how many commands differ, and how many there are."""
    cases, differing = cases_of(number, old), 0
    compare = partial(differences, number=number, old=old, new=new, strict=strict)
    with ThreadPoolExecutor(cpu_count()) as pool:
        for case, found in zip(cases, pool.map(compare, cases), strict=True):
            if found:
                differing += 1
                notes = [f"after the release's: simstats {command}" for command in case.saved]
                title = f"release {number}: simstats {case.command}"
                print(title, *notes, *found, sep="\n    ", flush=True)
    return differing, len(cases)


def api_holds(number: int, features: str) -> bool:
    # Left to itself, the tool would let 0.1 to 0.2 break anything.
    command = ["cargo", "semver-checks", "--package", "simstats", "--release-type", "minor"]
    baseline = ["--baseline-root", str(release_source(number))]
    return subprocess.run([*command, *features.split(), *baseline], cwd=ROOT).returncode == 0


def program(path: str) -> Path:
    if not shutil.which(Path(path).resolve()):
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return Path(path).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=["commands", "api"], help="run one of the two checks")
    parser.add_argument("--release", type=int, choices=RELEASES, help="compare with this one alone")
    parser.add_argument(
        "--strict",
        action="store_true",
        help="allow no correction or addition, and no change to tables, pages or workbooks",
    )
    for flag, what in [
        ("--first", "the first release"),
        ("--second", "the second release"),
        ("--new", "today's program"),
    ]:
        parser.add_argument(flag, type=program, metavar="PATH", help=f"a ready build of {what}")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    if arguments.only != "commands" and not shutil.which("cargo-semver-checks"):
        sys.exit("The API check needs `cargo install --locked cargo-semver-checks`.")
    if arguments.only != "api" and not arguments.new:
        build()

    failures, counts = 0, []
    ready = {1: arguments.first, 2: arguments.second}
    for number in [arguments.release] if arguments.release else RELEASES:
        if arguments.only != "api":
            old, new = ready[number] or release(number), arguments.new or SIMSTATS
            differing, total = check_commands(number, old, new, arguments.strict)
            failures += differing
            counts.append(f"Release {number}: {differing} of {total} commands differ")
        if arguments.only != "commands":
            broken = sum(not api_holds(number, features) for features in FEATURES[number])
            failures += broken
            counts.append(f"Release {number}: {broken} of {len(FEATURES[number])} API checks fail")
    print(*counts, sep="\n")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
