"""Results as objects: their attributes, their types, and how they are pickled."""

import copy
import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
import simstats

RUN = {"games": 500, "seed": 1}
QUICK = {"games": 200, "seed": 1, "strategy": "sharp", "vira": "Ko"}
RESULTS = {
    "run": lambda: simstats.domino(**RUN),
    "sweep": lambda: simstats.domino(**RUN, players=[2, 4], lang="pt-BR", decimal_comma=True),
    "groups": lambda: simstats.truco(**RUN, by=["best_1", "vira"], confidence=0.99),
    "shard": lambda: simstats.truco(**RUN, match=True, shard=(2, 3)),
    "exact": lambda: simstats.truco(exact=True),
    "ranking": lambda: simstats.compare("truco", ["thrifty", first, "random"], **RUN),
    "decided": lambda: simstats.compare(
        "domino", ["doubles", "random"], seed=1, until_decided=True
    ),
    "advice": lambda: simstats.advise("truco", hand="Ap Ac 3e", moves="truco", **QUICK),
    "review": lambda: simstats.review("truco", hand="Ap Ac 3e", moves="3e 4o", seat=1, **QUICK),
    "solution": lambda: simstats.solve(deck="clean", score=(11, 9)),
    "findings": lambda: simstats.check("domino", simstats.games("domino", teams=True, **RUN)),
}


def first(request):
    return request["options"][0]


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_pickles_copies_and_compares(kind):
    result = RESULTS[kind]()
    assert len(result.rows) == len(result.to_pandas()) > 0
    for twin in [pickle.loads(pickle.dumps(result)), copy.copy(result), copy.deepcopy(result)]:
        assert type(twin) is type(result)
        assert twin == result
        assert hash(twin) == hash(result)
        assert twin.rows == result.rows
        assert (str(twin), twin.to_csv(), twin.to_json()) == (
            str(result),
            result.to_csv(),
            result.to_json(),
        )
        assert pickle.loads(pickle.dumps(twin)) == result
    assert result != simstats.domino(games=500, seed=2)


def test_a_replay_pickles_though_it_has_no_rows():
    replay = simstats.domino(seed=1, replay=3)
    assert str(pickle.loads(pickle.dumps(replay))) == str(replay)
    assert replay != simstats.domino(seed=1, replay=4)


def test_a_row_is_found_by_its_metric_and_level():
    report = simstats.domino(**RUN)
    rows = report.to_pandas().set_index(["metric", "level"])
    assert report["blocked"].estimate == rows.estimate["blocked", "all"]
    assert report["win", numpy.int64(1)].ci_low == rows.ci_low["win", "1"]
    assert "win" in report
    with pytest.raises(KeyError, match="choose from 1, 2, 3, 4"):
        report["win"]
    with pytest.raises(KeyError, match="no metric blockd"):
        report["blockd"]
    with pytest.raises(KeyError, match="each table or group"):
        RESULTS["sweep"]()["blocked"]
    assert set(RESULTS["groups"]().rows[-1].facts) == {"best_1", "vira"}


def test_advice_has_every_option_and_the_best_can_be_played():
    advice = pickle.loads(pickle.dumps(RESULTS["advice"]()))
    assert sorted(advice.options) == ["accept", "raise", "refuse"]
    assert [row.option for row in advice.rows] == ["raise", "accept", "refuse"]
    assert (advice.best.certain, advice.best.win) == (True, 1)
    assert pickle.loads(pickle.dumps(advice.best)).match_win == advice.best.match_win
    assert sum(advice.holders["Ae"].values()) == pytest.approx(1)


def test_shards_merge_in_memory_and_beside_files(tmp_path):
    shards = [simstats.domino(**RUN, shard=(number, 3)) for number in (3, 1, 2)]
    whole = simstats.domino(**RUN)
    assert simstats.merge(iter(shards)).to_csv() == whole.to_csv()
    shards[0].save(tmp_path / "third.csv")
    assert simstats.merge(shards[1], tmp_path / "third.csv", shards[2]) == whole
    with pytest.raises(ValueError, match="Report 1"):
        simstats.merge(shards[:2])


def test_a_frame_is_checked_and_reviewed_as_its_file_is(tmp_path):
    games = simstats.games("truco", games=3, seed=1, players=4)
    games.to_csv(tmp_path / "log.csv")
    asked = {"players": 4, "games": 100, "seed": 1}
    assert simstats.review("truco", games, **asked).rows != ()
    assert simstats.review("truco", games, **asked) == simstats.review(
        "truco", tmp_path / "log.csv", **asked
    )
    assert simstats.check("truco", games, players=4).rows == ()


def test_numpy_is_taken_wherever_python_is():
    plain = simstats.domino(games=99, seed=3, teams=True, players=[4], where=["won_1=1"])
    assert plain == simstats.domino(
        games=numpy.float32(99),
        seed=numpy.uint64(3),
        teams=numpy.True_,
        draw=numpy.False_,
        players=numpy.array([4]),
        where=numpy.array(["won_1=1"]),
        strategy=numpy.str_("random"),
    )
    assert list(simstats.games("domino", games=1, columns=numpy.array(["won_1"]))) == ["won_1"]


@pytest.mark.parametrize(
    ("function", "commands"),
    [
        ("domino", ["domino"]),
        ("truco", ["truco"]),
        ("compare", ["compare domino", "compare truco"]),
        ("advise", ["advise domino", "advise truco"]),
        ("review", ["review domino", "review truco"]),
        ("solve", ["solve truco"]),
        ("check", ["check domino", "check truco"]),
        ("merge", ["merge"]),
    ],
)
def test_the_keywords_are_the_programs_flags(function, commands):
    flags = set()
    for command in commands:
        words = [sys.executable, "-m", "simstats", "help", *command.split()]
        flags |= set(
            re.findall(r"^ +(?:-\w, )?--([\w-]+)", subprocess.check_output(words, text=True), re.M)
        )
    flags -= {"help", "format", "output", "log", "checkpoint", "facts", "decimal-point"}
    keywords = set(inspect.signature(getattr(simstats, function)).parameters)
    keywords -= {"game", "strategies", "logs", "reports", "more", "flags", "threads"}
    assert {flag.replace("-", "_") for flag in flags} - {"threads"} == keywords


def test_mypy_takes_right_keywords_and_refuses_wrong_ones(tmp_path):
    lines = [
        "import numpy, simstats",
        "simstats.domino(team=True)",
        "simstats.domino(draw=3.5)",
        "simstats.truco(draw=True)",
        "simstats.domino()['win', 1].estimat",
        "simstats.domino(teams=numpy.True_, games=numpy.int64(9), players=numpy.array([2]))",
        "chance: float = simstats.advise('truco', hand=['4p'], score=(0, 0)).best.win",
        "simstats.rl.VectorEnv('domino', num_envs=4, teams=True)",
    ]
    (tmp_path / "script.py").write_text("\n".join(lines))
    # The project's cache already has numpy and pandas, which are most of mypy's work.
    cache = Path(__file__).resolve().parents[3] / ".mypy_cache"
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", cache, "script.py"]
    errors = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"^script.py:(\d+): error", errors, re.M) == ["2", "3", "4", "5"]


def test_advice_from_a_line_has_its_reasons():
    line = "5/5 5/3 3/6 6/6 6/4 4/4 4/0 0/2 2/5 5/1 1/6 6/0 0/0 0/5 5/4 4/2 2/6"
    advice = simstats.advise(
        "domino", teams=True, hand="6/5 4/3", line=line.split(), held=[4, 3, 2], lacks={2: [0]}
    )
    assert advice.holders["3x0"]["2"] == 0
    assert (advice.best.blocked, advice.rows[0].next_passes, advice.best.refused) == (1, 1, None)
    assert advice.reasons[0].startswith("The game blocks")
