"""The package against the program and the docs, and under Ctrl-C and a lack of memory."""

import _thread
import importlib.metadata
import io
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import pandas
import pytest
import simstats

ROOT = Path(__file__).resolve().parents[3]


def program(words, **options):
    command = [sys.executable, "-m", "simstats", *words.split()]
    return subprocess.run(command, capture_output=True, check=True, **options).stdout.decode()


def first(request):
    return request["options"][0]


@pytest.mark.parametrize(
    "result, words",
    [
        (
            lambda: simstats.domino(games=1e4, seed=4, players=[2, 4], hand_size=range(5, 8)),
            "domino -n 10k --seed 4 --players 2,4 --hand-size 5-7",
        ),
        (
            lambda: simstats.domino(
                games=99, seed=4, players=2, draw="one", hand=["any", [(6, 6)]]
            ),
            "domino -n 99 --seed 4 --players 2 --draw=one --hand any --hand 6x6",
        ),
        (
            lambda: simstats.truco(games=99, seed=4, match=True, score=(3, 5), decimal_comma=True),
            "truco -n 99 --seed 4 --match --score 3x5 --decimal-comma",
        ),
        (lambda: simstats.truco(exact=True), "truco --exact"),
        (
            lambda: simstats.compare("domino", ["doubles", "random"], seed=1, until_decided=True),
            "compare domino doubles random --seed 1 --until-decided",
        ),
        (
            lambda: simstats.advise(
                "truco", vira="Ko", hand=["3o", "Qc"], moves="2c Ae 6c", seed=1
            ),
            "advise truco --vira Ko --hand 3o+Qc --moves 2c+Ae+6c --seed 1",
        ),
        (lambda: simstats.solve(variant="mineiro"), "solve truco --variant mineiro"),
    ],
)
def test_results_are_the_programs(result, words):
    result = result()
    assert result.to_csv() == program(f"{words} --format csv")
    # A text names a keyword where the program names a flag.
    assert str(result) == program(words).replace("--score", "score")
    frame = result.to_pandas()
    assert len(frame) == result.to_csv().count("\n") - 1
    assert "object" not in set(map(str, frame.dtypes))


def test_shards_are_saved_and_read_as_one_run(tmp_path):
    for number in (1, 2):
        simstats.truco(games=1001, seed=1, shard=(number, 2)).save(tmp_path / f"{number}.csv")
    whole = simstats.read(sorted(tmp_path.iterdir()))
    assert whole.to_csv() == simstats.truco(games=1001, seed=1).to_csv()
    whole.save(tmp_path / "run.xlsx")
    assert (tmp_path / "run.xlsx").read_bytes().startswith(b"PK")
    assert "&lt;svg" in whole._repr_html_()
    with pytest.raises(ValueError, match="no form 'pdf'"):
        whole.save(tmp_path / "run.pdf")
    with pytest.raises(FileNotFoundError, match="missing.csv"):
        simstats.read(tmp_path / "missing.csv")


def test_games_are_the_log_with_the_exact_odds():
    import pandas

    frame = simstats.games("domino", games=200_000, seed=1, teams=True)
    log = pandas.read_csv(
        io.StringIO(program("domino -n 500 --seed 1 --teams --log -")), dtype=str, na_filter=False
    )
    assert frame[log.columns].head(500).astype(str).values.tolist() == log.values.tolist()
    assert (frame.won_2 == frame.winners.str.contains("2")).all()
    assert (frame.filter(like="pips_").sum(axis=1) == 168).all()
    for seen, hands in [(frame.longest_suit_1 >= 5, 31_906), (frame.suits_3 == 7, 501_015)]:
        chance = hands / 1_184_040
        assert abs(seen.mean() - chance) < 4 * (chance * (1 - chance) / len(frame)) ** 0.5


def test_a_columns_type_never_depends_on_the_run():
    few = simstats.games("truco", games=1, seed=1, variant="mineiro")
    assert few.dtypes.equals(simstats.games("truco", games=9999, seed=2).dtypes)
    assert [str(few.dtypes[name]) for name in ("vira", "won_1")] == ["string", "bool"]


def test_check_gives_its_findings_as_rows(tmp_path):
    log = tmp_path / "log.csv"
    simstats.games("domino", games=300, seed=1).to_csv(log)
    assert simstats.check("domino", log).to_pandas().empty
    assert set(simstats.check("domino", [log], teams=True).to_pandas().kind) == {"rules"}


def test_check_takes_a_frame_of_reported_figures():
    sheet = pandas.DataFrame({"name": ["a", "b"], "games": 10_000, "win_1": [0.503, 0.552]})
    findings = simstats.check("truco", sheet, strategy="dealt")
    assert [(row.kind, row.subject) for row in findings.rows] == [("figures", "b")]
    assert [simulator.fits for simulator in findings.simulators] == [["dealt"], []]


def test_a_replay_has_no_charts_and_no_rows():
    replay = simstats.truco(seed=1, replay=3)
    assert repr(replay) == program("truco --seed 1 --replay 3")
    assert replay._repr_html_() is None
    with pytest.raises(ValueError, match="replay"):
        simstats.games("truco", replay=3)


def test_a_function_is_a_bot():
    ours = simstats.truco(games=200, seed=1, match=True, strategy=[first, "random"]).to_csv()
    dealt = simstats.truco(games=200, seed=1, match=True, strategy="dealt,random").to_csv()
    assert ours.replace(",first ", ",dealt ") == dealt
    bots = [lambda request: request["options"][-1], lambda request: request["options"][0]]
    assert ",lambda lambda-2," in simstats.compare("domino", bots, games=9).to_csv()


def test_a_bots_exception_reaches_the_caller_with_its_traceback():
    def broken(request):
        raise ValueError("no --luck")

    with pytest.raises(ValueError, match="no --luck") as caught:
        simstats.domino(games=1000, strategy=broken, threads=2)
    assert "in broken" in "".join(traceback.format_tb(caught.tb))
    with pytest.raises(RuntimeError, match="answered 'None'"):
        simstats.domino(games=1000, strategy=lambda request: None)


@pytest.mark.parametrize(
    "keywords, words",
    [
        ({"hand_size": 9}, "hand_size 9 is not allowed"),
        ({"games": -1}, "for 'games'"),
        ({"games": [100, 200]}, "for 'games'"),
        ({"hand_sise": 3}, "unknown keyword 'hand_sise'"),
        ({"reserve": 2}, "reserve needs draw"),
        ({"log": "a.csv"}, "simstats.games()"),
    ],
)
def test_a_bad_value_names_its_keyword(keywords, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        simstats.domino(**keywords)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: simstats.domino(games="1T"),
        lambda: simstats.domino(games="1T", strategy=lambda request: first(request)),
        lambda: simstats.advise("truco", vira="4p", hand="3e Kc 7o", games="100M"),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_stops_it(endless):
    def interrupt():
        time.sleep(0.2)
        _thread.interrupt_main()

    # A shell's background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_the_package_carries_its_licence_and_the_notices():
    package = importlib.metadata.distribution("simstats")
    for name in ["LICENSE", "THIRD-PARTY-NOTICES.txt"]:
        assert package.read_text(f"licenses/{name}") == (ROOT / name).read_text(encoding="utf-8")


def test_the_example_bots_play_and_the_docs_run(tmp_path, monkeypatch):
    for game, flags in [("domino", {}), ("truco", {"match": True})]:
        bot = {"mine": f'"{sys.executable}" "{ROOT / "examples" / "bots" / game}.py"'}
        report = simstats.compare(game, ["mine", "random"], bot=bot, games=300, seed=1, **flags)
        assert report.to_pandas().set_index("metric").ci_low["score"] > 0.5
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S)
    examples += re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
    assert len(examples) >= 5
    exec("\n".join(examples), {})


def test_numpys_values_are_read_as_pythons():
    import numpy

    ours = {"teams": numpy.True_, "hand_size": numpy.linspace(5, 7, 3), "seed": numpy.int64(1)}
    plain = simstats.domino(games=99, teams=True, hand_size=[5, 6, 7], seed=1)
    assert simstats.domino(games=numpy.float32(99), **ours).to_csv() == plain.to_csv()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_bot_is_not_called_after_ctrl_c(threads):
    calls = []

    def interrupted(request):
        calls.append(request)
        if len(calls) == 100:
            _thread.interrupt_main()
        return first(request)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        simstats.domino(games="1T", strategy=interrupted, threads=threads)
    assert len(calls) == 100


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the address space")
def test_games_that_do_not_fit_raise_memory_error():
    script = """
import pandas, resource, simstats
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (300 << 20),) * 2)
try:
    simstats.games("domino", match="latin", teams=True, strategy="random", threads=2)
except MemoryError:
    print(len(simstats.games("domino", games=5)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"5\n"


def test_conditions_and_groups_agree_with_a_filter_over_the_games():
    run = {"games": 2000, "seed": 4}
    games = simstats.games("domino", facts=True, **run)
    wanted = games[games.blocked & (games.doubles_1 >= 2)].reset_index(drop=True)
    where = ["blocked=1", "doubles_1>=2"]
    assert simstats.games("domino", facts=True, where=where, **run).equals(wanted)
    rows = simstats.domino(where=where, by=["last", "ending"], **run).to_pandas()
    kept = rows[rows.metric == "kept"].dropna(subset="last").set_index(["last", "ending"])
    assert kept["count"].to_dict() == wanted.groupby(["last", "ending"]).size().to_dict()
    assert "longest_suit_S" in repr(simstats.domino(where="help"))


def test_no_game_that_is_kept_leaves_the_columns_and_their_types():
    none = simstats.games("domino", games=50, seed=1, where="doubles_1=7")
    assert none.empty
    assert none.dtypes.equals(simstats.games("domino", games=50, seed=1).dtypes)
