#!/usr/bin/env python3
"""Writes tests/data/release-2/*.jsonl: what the second release's own program gives for each case.

`cargo test` holds today's program to these pins. Run this after adding cases in promises/. Without
`--program` it builds the release, for which it needs git's whole history and tar.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from project import ROOT, release
from promises import first_commands, second_commands, second_questions
from promises.case import Case, play, text
from promises.pins import pin

FOLDER = ROOT / "tests" / "data" / "release-2"


def groups() -> dict[str, list[Case]]:
    # At another confidence a report needs a pattern as long as itself, and `runs` has two of those.
    inherited = [
        case
        for case in first_commands.cases(engines=[])
        if case.status != 0 or "--confidence" not in case.words
    ]
    return {"first-commands": inherited, **second_commands.cases(), **second_questions.cases()}


def line_of(case: Case, program: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        case.prepare(program, folder)
        ran = play(program, case.reference or case.command, folder)
        if ran.returncode != case.status:
            sys.exit(f"simstats {case.command}\nexits with {ran.returncode}: {text(ran.stderr)}")
        outputs = case.outputs(ran, folder)
    line = {
        "command": " ".join(case.command.split()),
        "status": case.status,
        "files": case.files,
        "saved": [" ".join(command.split()) for command in case.saved],
        "outputs": {name: kept for name in outputs if (kept := pin(case, name, outputs[name]))},
    }
    filled = {name: value for name, value in line.items() if value not in ({}, [])}
    return json.dumps(filled, ensure_ascii=False, separators=(",", ":")) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="a build of the second release")
    program = (parser.parse_args().program or release(2)).resolve()
    FOLDER.mkdir(exist_ok=True)
    for name, cases in groups().items():
        lines = "".join(line_of(case, program) for case in cases)
        (FOLDER / f"{name}.jsonl").write_bytes(lines.encode())
        print(f"{name}: {len(cases)} commands")


if __name__ == "__main__":
    main()
