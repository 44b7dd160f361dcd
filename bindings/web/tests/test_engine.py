"""Runs the page's engine under Node, for what the page itself does not ask."""

import json
import os
import subprocess
from pathlib import Path

import pytest

GENERATED = Path(__file__).resolve().parents[1] / "generated"
ASK = """
import { readFileSync } from "node:fs";
import { initSync, Request } from "./simstats_web.js";
initSync({ module: readFileSync("simstats_web_bg.wasm") });
const { games } = JSON.parse(process.argv[1]).fields;
let request = new Request(process.argv[1]);
// A whole run would start threads. Like the page, ask for a range.
if (games) request = request.range(1n, BigInt(games));
process.stdout.write(request.respond().render("csv"));
"""


def answers(command, fields):
    """The CSV of the page's engine, and that of the program."""
    call = json.dumps({"command": command, "fields": fields})
    node = ["node", "--input-type=module", "--eval", ASK, call]
    flags = [
        "--" + name.replace("_", "-") + ("" if value is True else f"={value}")
        for name, value in fields.items()
    ]
    program = [os.environ["SIMSTATS"], *command.split(), *flags, "--format=csv"]
    return subprocess.check_output(node, cwd=GENERATED), subprocess.check_output(program)


def test_a_hand_with_raises_is_solved_to_the_programs_digits():
    own, programs = answers("solve truco", {"score": "8x6", "vira": "Ko", "hand": "3e Kc 7o"})
    assert b",option,raise," in own
    assert own == programs


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("domino", {"players": "2-4", "hand_size": "6", "games": "3000"}),
        ("domino", {"players": "2", "draw": "until-fit", "match": "latin", "games": "100"}),
        ("domino", {"match": "pernambuco", "games": "200"}),
        ("truco", {"players": "2,4", "games": "20000"}),
        ("truco", {"players": "2,4", "match": True, "face_down": True, "games": "500"}),
    ],
)
def test_sharp_plays_the_programs_games(game, fields):
    own, programs = answers(game, {"strategy": "sharp", "seed": "1", **fields})
    assert b",sharp-1," in own
    assert own == programs
