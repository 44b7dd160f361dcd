"""The npm package, packed and installed in an empty folder."""

import json
import re
import subprocess

import pytest
from driving import PACKAGE, program

FUNCTIONS = "advise, check, compare, merge, review, simulate, solve, start"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text('{"type": "module"}')
    packed = subprocess.check_output(["npm", "pack", "--silent", PACKAGE], cwd=folder, text=True)
    subprocess.run(
        ["npm", "install", "--silent", "--offline", packed.strip()], cwd=folder, check=True
    )
    return folder


def node(app, script):
    script = f'import {{ {FUNCTIONS} }} from "simstats"; {script}'
    return subprocess.check_output(["node", "--input-type=module", "--eval", script], cwd=app)


def value(app, expression):
    return json.loads(node(app, f"console.log(JSON.stringify({expression}))"))


def type_errors(app, script):
    (app / "main.ts").write_text(script)
    flags = "--strict --noEmit --module nodenext --target es2022 main.ts"
    tsc = PACKAGE / "node_modules" / ".bin" / "tsc"
    return subprocess.run([tsc, *flags.split()], cwd=app, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    "page", ["README.md", "../../docs/web.md", "../../tests/golden/0.3.0/examples.md"]
)
def test_the_example_runs_and_type_checks(app, page):
    example = re.search(r"```js\n(.*?)```", (PACKAGE / page).read_text(encoding="utf-8"), re.S)[1]
    assert type_errors(app, example) == ""
    printed = subprocess.check_output(["node", "--input-type=module", "--eval", example], cwd=app)
    assert b"refuse" in printed


def test_wrong_options_do_not_type_check(app):
    calls = ['simulate("domino", {team: true})', 'simulate("truco", {draw: true})', 'start("go")']
    errors = type_errors(app, "\n".join([f'import {{ {FUNCTIONS} }} from "simstats";', *calls]))
    assert re.findall(r"^main.ts\((\d)", errors, re.M) == ["2", "3", "4"]


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (
            'simulate("domino", {players: [2, 3, 4], handSize: 6, games: 3000, ...sharp})',
            "domino --players 2-4 --hand-size 6 --games 3000",
        ),
        (
            'simulate("domino", {players: 2, draw: true, match: "latin", games: 100, ...sharp})',
            "domino --players 2 --draw --match latin --games 100",
        ),
        (
            'simulate("domino", {match: "pernambuco", games: 200, ...sharp})',
            "domino --match pernambuco --games 200",
        ),
        (
            'simulate("truco", {players: 4, match: true, faceDown: true, games: 500, ...sharp})',
            "truco --players 4 --match --face-down --games 500",
        ),
        (
            'merge([[8, 20000], [1, 7]].map((range) => simulate("truco", {range, games: "20k", ...sharp})))',  # noqa: E501
            "truco --games 20k",
        ),
        (
            'advise("truco", {vira: "Ko", hand: ["Ap", "Ac", "3e"], moves: "truco", ...sharp})',
            "advise truco --vira Ko --hand Ap,Ac,3e --moves truco",
        ),
        (
            'review("truco", {vira: "Ko", hand: "Ap,Ac,3e", moves: "3e,4o", seat: 1, ...sharp})',
            "review truco --vira Ko --hand Ap,Ac,3e --moves 3e,4o --seat 1",
        ),
    ],
)
def test_sharp_gives_the_programs_csv(app, call, command):
    csv = node(
        app, f'const sharp = {{strategy: "sharp", seed: 1n}}; process.stdout.write({call}.csv)'
    )
    assert csv == program(*command.split(), "--strategy=sharp", "--seed=1", "--format=csv")


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (
            'solve("truco", {score: [8, 6], vira: "Ko", hand: "3e,Kc,7o"})',
            "solve truco --score 8x6 --vira Ko --hand 3e,Kc,7o",
        ),
        (
            'compare("domino", ["doubles", "random"], {untilDecided: true, seed: 1})',
            "compare domino doubles random --until-decided --seed 1",
        ),
        ('simulate("truco", {exact: true})', "truco --exact"),
    ],
)
def test_other_questions_give_the_programs_csv(app, call, command):
    csv = node(app, f"process.stdout.write({call}.csv)")
    assert csv == program(*command.split(), "--format=csv")


def test_a_match_played_move_by_move_is_that_of_the_run(app):
    script = """const state = start("truco", {players: 4, match: true, seed: 5, gameNumber: 2});
    while (!state.isOver) state.play(state.suggest("sharp"));
    const run = simulate("truco", {players: 4, match: true, strategy: "sharp", seed: 5, games: 2,
      range: [2, 2]});
    const rows = run.rows.filter((row) => row.count && /^(win|loser_score)$/.test(row.metric));
    console.log(JSON.stringify([[...state.winners, Math.min(...state.score)],
      rows.map((row) => Number(row.level))]));"""
    own, runs = json.loads(node(app, script))
    assert own == runs


def test_rows_are_in_camel_case_but_facts_keep_their_names(app):
    row = value(app, 'simulate("domino", {games: 100, by: "longest_suit_1"}).rows.at(-1)')
    assert list(row["facts"]) == ["longest_suit_1"]
    assert row["plannedGames"] == 100
    finding = value(app, 'check("domino", "hand_1\\n" + "6x6 5x5 4x4\\n".repeat(30)).rows[0]')
    assert (finding["kind"], finding["pAdjusted"] < 0.001) == ("shuffle", True)


def test_a_refusal_names_its_option(app):
    script = """try { simulate("domino", {handSize: NaN}) }
    catch ({name, field, message}) { console.log(JSON.stringify([name, field, message])) }"""
    name, field, message = json.loads(node(app, script))
    assert (name, field) == ("SimstatsError", "hand-size")
    assert message.startswith("invalid value 'NaN' for 'handSize'")
