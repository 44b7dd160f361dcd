"""The npm package, packed and installed in an empty folder."""

import functools
import http.server
import json
import re
import subprocess
import threading

import pytest
from driving import PACKAGE, program

pytestmark = pytest.mark.xdist_group("package")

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


def type_errors(app, script, more=""):
    (app / "main.ts").write_text(script)
    flags = f"--strict --noEmit --module nodenext --target es2022 {more} main.ts"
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
            'advise("truco", {players: 4, signals: true, vira: "Ko", hand: "4o 5e 6c", '
            'partner: ["zap", "3"], moves: "truco", seat: 4, ...sharp})',
            "advise truco --players 4 --signals --vira Ko --hand 4o,5e,6c --partner zap,3 "
            "--moves truco --seat 4",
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


def test_check_takes_a_sheet_of_reported_figures(app):
    sheet = "name,games,win_1\\na,10000,5031\\nb,10000,5520"
    call = f'check("truco", "{sheet}", {{strategy: "dealt"}})'
    assert value(app, call + ".rows.map((row) => [row.kind, row.subject])") == [["figures", "b"]]
    assert value(app, call + ".simulators.map((it) => it.fits)") == [["dealt"], []]


def test_an_error_names_its_option(app):
    script = """try { simulate("domino", {handSize: NaN}) }
    catch ({name, field, message}) { console.log(JSON.stringify([name, field, message])) }"""
    name, field, message = json.loads(node(app, script))
    assert (name, field) == ("SimstatsError", "hand-size")
    assert message.startswith("invalid value 'NaN' for 'handSize'")


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ("{where: (game) => game.blocked}", "where", "not a function"),
        ("{strategy: ['sharp', () => 0]}", "strategy", "not a function"),
        ("{seed: 2 ** 53 + 2}", "seed", "lost digits"),
        ("{handSise: 6}", "hand-sise", "'handSise'; did you mean 'handSize'?"),
    ],
)
def test_no_option_is_dropped_or_rounded_in_silence(app, options, field, words):
    script = f"""try {{ simulate("domino", {options}) }}
    catch ({{field, message}}) {{ console.log(JSON.stringify([field, message])) }}"""
    blamed, message = json.loads(node(app, script))
    assert blamed == field
    assert words in message


def test_no_seed_is_a_fresh_one_and_a_flat_list_one_hand(app):
    seeds = (
        '[null, false, undefined].map((seed) => simulate("truco", {seed, games: 1}).rows[0].seed)'
    )
    assert len(set(value(app, seeds)) - {"1"}) == 3
    sure = 'simulate("truco", {players: 4, vira: "4o", hand: ["5p", "5c", "3e"], games: 999})'
    assert value(app, f'{sure}.row("win", 1).estimate') == 1
    ranking = value(app, 'compare("domino", ["random", "doubles"], {games: 999, seed: 1}).ranking')
    assert [(row["place"], row["strategy"]) for row in ranking] == [(1, "doubles"), (2, "random")]


def test_a_note_is_a_warning_unless_quiet(app):
    script = """console.warn = console.log;
    for (const quiet of [false, true]) simulate("domino", {precision: 0.1, quiet});"""
    assert node(app, script).count(b"97 games") == 1


def test_a_busy_loop_takes_no_more_memory_and_loses_no_state(app):
    script = """const state = start("truco", {match: true, seed: 1});
    state.play("raise");
    const report = simulate("domino", {games: 99, seed: 1, lang: "pt-BR", confidence: 0.9});
    const advice = advise("truco", {vira: "Ko", hand: "3o Qc", moves: "2c Ae 6c", games: 9});
    const seen = () => JSON.stringify([state.view, report.text, report.rows, advice.text]);
    const before = seen();
    const busy = (times) => {
      for (let seed = 0; seed < times; seed++) {
        start("domino", {seed});
        if (seed % 50 === 0) simulate("truco", {seed, games: 1});
        if (seed % 10 === 0) try { state.play("6x6") } catch {}
      }
      return process.memoryUsage().external;
    };
    const [early, late] = [busy(5000), busy(40000)];
    console.log(JSON.stringify([seen() === before, late - early]));"""
    is_same, growth = json.loads(node(app, script))
    assert is_same
    assert growth < 2_000_000


def test_the_types_need_no_dom(app):
    script = 'import { load, simulate } from "simstats"; load(new Uint8Array()); simulate("truco");'
    assert type_errors(app, script, "--lib es2022") == ""


RUN = 'simulate("domino", {games: 999, seed: 1}).csv'
CSV = "domino --games 999 --seed 1 --format csv"


def test_it_can_be_required(app):
    script = f'const {{ simulate }} = require("simstats"); process.stdout.write({RUN})'
    node = ["node", "--no-experimental-require-module", "--input-type=commonjs", "--eval", script]
    assert subprocess.check_output(node, cwd=app) == program(*CSV.split())


@pytest.fixture(scope="module")
def site(app):
    """The app's folder on a server of its own."""
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=app)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("bundling", [None, "--format=iife", "--format=esm --target=es2020"])
def test_it_runs_in_a_browser_and_in_the_docs_worker(app, site, browser, bundling):
    docs = (PACKAGE / "../../docs/web.md").read_text(encoding="utf-8")
    worker, main = re.findall(r"```js\n(// .*?)```", docs, re.S)
    main = main.replace("import.meta.url", "location.href")
    main = f'import {{ simulate }} from "simstats";\nconsole.log({RUN});\n{main}'
    for name, script in [("main.js", main), ("worker.js", worker)]:
        if bundling is None:
            script = script.replace('"simstats"', '"./node_modules/simstats/dist/browser.js"')
        else:
            esbuild = [PACKAGE / "node_modules" / ".bin" / "esbuild", "--bundle", *bundling.split()]
            script = subprocess.check_output(esbuild, input=script, cwd=app, text=True)
        (app / name).write_text(script)
    (app / "index.html").write_text('<script type="module" src="main.js"></script>')
    page = browser.new_page()
    logged = []
    page.on("console", lambda message: message.type == "log" and logged.append(message.text))
    with page.expect_console_message(lambda message: message.text.startswith("0.")):
        page.goto(site)
    page.close()
    assert logged[0].encode() == program(*CSV.split())
    assert 0.24 < float(logged[1]) < 0.26


@pytest.mark.parametrize("page", ["docs/web.md", "tests/golden/0.4.0/examples.md"])
def test_an_app_gets_a_players_move_whatever_the_other_hands(app, page):
    docs = (PACKAGE / "../.." / page).read_text(encoding="utf-8")
    example = re.search(r'```js\nimport { start } from "simstats";\n(.*?)```', docs, re.S)[1]
    printed = node(app, example).decode()
    assert re.fullmatch(r"(4 (casual|sharp|expert) (accept|refuse|raise)\n){3}", printed)
    other_hands = example.replace('"3o Qc 5e", "Ap 7c 4o", "2e Jc 6p"', '"Qc", "7c", "Ap Ac 3o"')
    assert other_hands != example
    assert node(app, other_hands).decode() == printed


def test_advice_from_a_line_has_its_reasons(app):
    line = "5/5 5/3 3/6 6/6 6/4 4/4 4/0 0/2 2/5 5/1 1/6 6/0 0/0 0/5 5/4 4/2 2/6"
    given = f'hand: "6/5 4/3", line: "{line}", held: [4, 3, 2], lacks: {{ 2: [0] }}'
    asked = f'advise("domino", {{ teams: true, {given} }})'
    advice = value(app, asked)
    assert advice["holders"]["3x0"]["2"] == 0
    assert [advice["best"][name] for name in ("blocked", "nextPasses", "refused")] == [1, 1, None]
    assert advice["reasons"][0].startswith("The game blocks")
