"""Runs the page's engine under Node, for what the page itself does not ask."""

import json
import os
import subprocess
from pathlib import Path

GENERATED = Path(__file__).resolve().parents[1] / "generated"
ASK = """
import { readFileSync } from "node:fs";
import { initSync, Request } from "./simstats_web.js";
initSync({ module: readFileSync("simstats_web_bg.wasm") });
process.stdout.write(new Request(process.argv[1]).respond().render("csv"));
"""


def test_a_hand_with_raises_is_solved_to_the_programs_digits():
    fields = {"score": "8x6", "vira": "Ko", "hand": "3e Kc 7o"}
    call = json.dumps({"command": "solve truco", "fields": fields})
    node = ["node", "--input-type=module", "--eval", ASK, call]
    flags = [f"--{name}={value}" for name, value in fields.items()]
    program = [os.environ["SIMSTATS"], "solve", "truco", *flags, "--format=csv"]
    solved = subprocess.check_output(node, cwd=GENERATED)
    assert b",option,raise," in solved
    assert solved == subprocess.check_output(program)
