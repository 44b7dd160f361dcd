"""The functions' arguments and results: frames, files, function bots and exceptions."""

import functools
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas
import pytest
import simstats

DATA = Path(__file__).resolve().parents[3] / "tests" / "data"
POSITION: dict[str, Any] = {"vira": "Ko", "hand": "3o Qc", "moves": "2c Ae 6c", "games": 99}

# The package without its types, for calls that mypy would refuse.
loose: Any = simstats


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def first(request: dict[str, Any]) -> str:
    return str(request["options"][0])


def columns(frame: pandas.DataFrame) -> str:
    return " ".join(f"{name}:{kind}" for name, kind in frame.dtypes.items()) + " "


def test_the_examples_of_each_release_run() -> None:
    names: dict[str, Any] = {}

    def run_examples(release: str) -> None:
        page = (DATA.parent / "golden" / release / "examples.md").read_text()
        exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)

    run_examples("0.3.0")
    assert Path("run.xlsx").read_bytes().startswith(b"PK")
    assert len(names["games"]) == 1_000_000
    assert names["state"].is_over
    run_examples("0.4.0")
    assert names["state"].seat == 4


@pytest.mark.parametrize("game", ["domino", "truco"])
def test_the_bots_of_the_last_release_play(game: str) -> None:
    bot = {"mine": f'"{sys.executable}" "{DATA.parent / "golden" / "0.3.0" / "bots" / game}.py"'}
    match = game == "truco"
    report = simstats.compare(game, ["mine", "random"], bot=bot, match=match, games=300, seed=1)
    assert (report["score"].ci_low or 0) > 0.5


def test_the_names_stay() -> None:
    names = "Answer Bot Report Strategy __version__ advise check compare domino games read solve"
    assert {*names.split(), "truco"} <= set(simstats.__all__) <= set(dir(simstats))
    assert issubclass(simstats.Report, simstats.Answer)
    command = Path(sys.executable).with_name("simstats")
    assert simstats.__version__ in subprocess.check_output([command, "--version"], text=True)
    assert subprocess.run([command, "dominoes"], capture_output=True).returncode == 2


@pytest.mark.parametrize("decimal_comma", [False, True])
def test_frames_keep_their_columns_and_types(decimal_comma: bool) -> None:
    Path("log.csv").write_text("hand_1,hand_2\n6x6 6x5,6x6 3x3\n")
    results = {
        "game:string players:Int64 hand_size:Int64 strategies:string rules:string metric:string "
        "level:string count:Int64 trials:Int64 estimate:float64 ci_low:float64 ci_high:float64 "
        "confidence:float64 seed:string first_game:Int64 games:Int64 planned_games:Int64 "
        "format_version:Int64 ": simstats.truco(games=9, decimal_comma=decimal_comma),
        "option:string wins:Int64 games:Int64 win:float64 ci_low:float64 ci_high:float64 "
        "match_win:float64 certain:bool recommended:bool seed:string ": simstats.advise(
            "truco", decimal_comma=decimal_comma, **POSITION
        ),
        "score:string seat:Int64 vira:string hand:string metric:string level:string value:float64 "
        "low:float64 high:float64 ": simstats.solve(variant="mineiro", decimal_comma=decimal_comma),
        "kind:string test:string subject:string observed:string expected:string "
        "p_adjusted:float64 finding:string ": simstats.check(
            "domino", "log.csv", decimal_comma=decimal_comma
        ),
    }
    for expected, result in results.items():
        assert isinstance(result, simstats.Answer)
        assert columns(result.to_pandas()).startswith(expected)
        assert len(result.to_pandas()) == result.to_csv().count("\n") - 1 > 0
        assert result.to_csv().startswith("\ufeff") == decimal_comma
        assert str(result) == repr(result) != ""
        # Every result is truthy and hashable.
        assert result and result in {result}


def test_games_keep_their_columns_and_types() -> None:
    assert columns(simstats.games("domino", games=3, players=2)) == (
        "game_number:int64 hand_1:string hand_2:string dorme:string opener:int64 moves:string "
        "ending:string winners:string tiles_played:int64 passes:int64 "
        "won_1:bool doubles_1:int64 pips_1:int64 suits_1:int64 longest_suit_1:int64 "
        "won_2:bool doubles_2:int64 pips_2:int64 suits_2:int64 longest_suit_2:int64 "
    )
    assert columns(simstats.games("truco", games=3, match=True)) == (
        "game_number:int64 hand_number:int64 vira:string hand_1:string hand_2:string opener:int64 "
        "moves:string ending:string winners:string won_1:bool manilhas_1:int64 won_2:bool "
        "manilhas_2:int64 points:int64 score_1:int64 score_2:int64 "
    )
    later = simstats.games("truco", games=6, seed=1, shard=(2, 2), strategy=first)
    assert list(later.game_number) == [4, 5, 6]
    later.loc[0, "manilhas_1"] = 9
    assert later.manilhas_1[0] == 9


def test_results_are_saved_by_their_extension() -> None:
    report, answer = simstats.domino(games=9), simstats.advise("truco", **POSITION)
    for result in (report, answer):
        result.save("saved.csv")
        result.save(path=Path("saved.JSON"))
        assert Path("saved.csv").read_bytes().decode() == result.to_csv()
        assert Path("saved.JSON").read_bytes().decode() == result.to_json()
    report.save("page.html")
    assert Path("page.html").read_bytes().decode() == report.to_html()
    assert "<iframe" in str(report._repr_html_())
    assert json.loads(report.to_json())["format_version"] == 1
    assert json.loads(answer.to_json()).keys() >= {"rows", "holders"}


def test_a_file_is_saved_as_the_program_saves_it() -> None:
    report = simstats.domino(games=9)
    private, link, log = Path("private.csv"), Path("link.csv"), Path("log.csv")
    private.touch(0o600)
    link.symlink_to(private)
    report.save(link)
    assert link.is_symlink() and private.read_text() == report.to_csv()
    assert private.stat().st_mode & 0o777 == 0o600

    noted = "hand_1\n6x6 6x1 5x4 4x4 3x0 2x1 0x0\n"
    log.write_text(noted)
    with pytest.raises(ValueError, match="the log that was read"):
        simstats.check("domino", log).save(log.absolute())
    with pytest.warns(UserWarning, match="kept as log.old.csv"):
        report.save(log)
    assert Path("log.old.csv").read_text() == noted


def test_a_flat_list_of_pieces_is_one_hand() -> None:
    def rules(game: str, hand: Any) -> str:
        return str(getattr(simstats, game)(games=9, hand=hand).rows[0].rules)

    sure = simstats.truco(games=999, players=4, vira="4o", hand=["5p", "5c", "3e"])
    assert (sure.rows[0].rules, sure["win", 1].estimate) == ("vira=4o hand1=5p+5c+3e", 1)
    assert rules("truco", ["5 de paus", "rei de copas"]) == "hand1=5p+Kc"
    assert rules("domino", ["6/6", "5/5"]) == "hand1=6x6+5x5"
    assert rules("domino", [["6/6"], ["5/5"]]) == "hand1=6x6 hand2=5x5"
    assert rules("domino", ["any", "5/5"]) == "hand2=5x5"
    assert rules("truco", ["5p 5c", "3e"]) == "hand1=5p+5c hand2=3e"


def test_a_doubtful_precision_and_an_unread_column_are_warnings() -> None:
    with pytest.warns(UserWarning, match="precision 0.1 is ±10 percentage points"):
        simstats.domino(precision=0.1)
    with pytest.warns(UserWarning, match="97 games"):
        games = simstats.games("domino", precision=0.1)
    with pytest.warns(UserWarning, match="not read: 'mood'"):
        simstats.check("domino", games.assign(mood="fine"))


def test_a_comparison_has_its_ranking() -> None:
    report = simstats.compare("domino", ["random", "doubles", "heaviest"], games=5000, seed=1)
    assert report.ranking == ("doubles", "heaviest", "random")
    best = report.ranking[0]
    assert (best.place, best.players) == (1, 4)
    assert 0.55 < best.ci_low < best.score < best.ci_high < 0.59
    assert simstats.domino(games=9).ranking == ()


def test_files_are_texts_paths_or_lists_of_them() -> None:
    class Place:
        def __fspath__(self) -> str:
            return "-2.csv"

    # A name that looks like a flag is a file too.
    paths = [Path("-1.csv"), Path("-2.csv")]
    for part, path in enumerate(paths, start=1):
        simstats.truco(games=99, seed=1, shard=(part, 2)).save(path)
    whole = simstats.truco(games=99, seed=1, confidence=0.9, decimal_comma=True, lang="pt-BR")
    forms: list[list[Any]] = [
        *([paths], [tuple(paths)], [Path().glob("-*.csv")]),
        *(["-1.csv", Place()], [["-1.csv"], paths[1]]),
    ]
    for reports in forms:
        read = simstats.read(*reports, confidence="90%", decimal_comma=True, lang="pt-BR")
        assert isinstance(read, simstats.Report)
        assert (read.to_csv(), str(read)) == (whole.to_csv(), str(whole))
    assert set(simstats.read(reports="-1.csv", partial=True).to_pandas().games) == {49}

    simstats.games("domino", games=20, seed=1, teams=True).to_csv("-2.csv")
    logs: Any
    for logs in ("-2.csv", paths[1], Place(), [paths[1]], iter(["-2.csv"])):
        checked = simstats.check(game="domino", logs=logs, teams=True, confidence=0.9999)
        assert checked.to_pandas().empty
    assert set(simstats.check("domino", "-2.csv", quiet=True).to_pandas().kind) >= {"rules"}


def test_every_saved_report_opens() -> None:
    reports = list((DATA / "format-1").glob("*.csv"))
    assert reports
    for report in reports:
        frame = simstats.read(report, partial=True).to_pandas()
        assert len(frame) == report.read_bytes().count(b"\n") - 1, report.name


def test_notes_are_warnings_at_the_callers_line_unless_quiet() -> None:
    with pytest.warns(UserWarning) as notes:
        simstats.domino(games=9, players=[3, 4], hand_size=8)
    assert [note.filename for note in notes] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        simstats.domino(games=9, players=[3, 4], hand_size=8, quiet=True)


def test_any_callable_is_a_bot_under_its_own_name() -> None:
    class Careful:
        def __call__(self, request: dict[str, Any]) -> str:
            return first(request)

        def choose(self, request: dict[str, Any]) -> str:
            return first(request)

    def called(name: str) -> simstats.Bot:
        def bot(request: dict[str, Any]) -> Any:
            # A bot may return any object whose str() is an option.
            return Path(first(request))

        bot.__name__ = name
        return bot

    careful = Careful()
    dealt = simstats.truco(games=20, seed=1, match=True, strategy="dealt").to_pandas()
    bots: list[tuple[Any, str]] = [
        (first, "first"),
        ([first, first], "first"),
        ((first, "dealt"), "first dealt"),
        ([careful.choose, careful.choose], "choose"),
        (careful, "Careful"),
        (functools.partial(first), "partial"),
        ([lambda request: first(request), lambda request: first(request)], "lambda lambda-2"),
        ([called("_my_bot_"), called("My_bot")], "my-bot My-bot-2"),
        (called("_"), "bot"),
        (called("a" * 50), "a" * 30),
    ]
    for strategy, names in bots:
        ours = simstats.truco(games=20, seed=1, match=True, strategy=strategy).to_pandas()
        assert list(dict.fromkeys(ours.strategies[0].split())) == names.split()
        assert ours["count"].equals(dealt["count"])
    with pytest.raises(ValueError, match="built-in"):
        simstats.truco(games=20, strategy=called("sharp"))


def test_a_function_plays_in_comparisons_and_advice() -> None:
    ours = simstats.compare("truco", [first, "random"], games=20, seed=1, threads=2).to_pandas()
    dealt = simstats.compare("truco", ["dealt", "random"], games=20, seed=1).to_pandas()
    assert ours["count"].equals(dealt["count"])
    advice = [
        simstats.advise("truco", seed=1, strategy=bot, **POSITION) for bot in (first, "dealt")
    ]
    assert advice[0].to_csv() == advice[1].to_csv()


def test_a_bot_gets_plain_data_in_one_order() -> None:
    def requests() -> list[dict[str, Any]]:
        seen = []

        def witness(request: dict[str, Any]) -> str:
            seen.append(request)
            return first(request)

        simstats.domino(games=200, seed=1, strategy=witness)
        return seen

    seen = requests()
    assert seen == requests() == json.loads(json.dumps(seen))
    assert (seen[0]["protocol"], seen[0]["game"], seen[0]["ask"]) == (1, "domino", "move")


@pytest.mark.parametrize("error", [ValueError("no --luck"), KeyError("x"), SystemExit(4)])
def test_a_bots_exception_is_the_one_raised(error: BaseException) -> None:
    def broken(_: dict[str, Any]) -> str:
        raise error

    calls: list[Callable[[], object]] = [
        lambda: simstats.domino(games=9, strategy=broken),
        lambda: simstats.games("domino", games=9, strategy=broken),
        lambda: simstats.compare("truco", [broken, "random"], games=9),
    ]
    for call in calls:
        with pytest.raises(type(error)) as caught:
            call()
        assert caught.value is error


@pytest.mark.parametrize(
    ("keyword", "value"),
    [
        *(("games", value) for value in (0, -1, 2.5, "many", True)),
        *(("seed", value) for value in (-1, 2**64, 0.5, "luck")),
        *(("players", value) for value in (5, 2.5, (), "two")),
        *(("strategy", value) for value in ("clever", 3, ["doubles"] * 3)),
        *(("hand", value) for value in ("7/7", [(7, 7)], ["6/6", "6/6"], [["6/6"], ["6/6"]], 66)),
        *(("score", value) for value in ((1, 0), (1, 2, 3), 5)),
        *(("teams", value) for value in ("yes", 3.5)),
        *(("draw", value) for value in ("two", 3.5)),
        *(("match", value) for value in (True, "cuban")),
        ("hand_size", 9),
        ("shard", (3, 2)),
        ("confidence", 99),
        ("precision", 0.01),
        ("threads", 0),
        ("engine", "altivec"),
        ("lang", "klingon"),
        ("reserve", 2),
        # Unknown keywords, and those of the program alone, are a ValueError too.
        ("hand_sise", 3),
        ("vira", "4p"),
        *((keyword, "a.csv") for keyword in ("output", "format", "log", "checkpoint")),
    ],
)
def test_a_bad_keyword_is_a_value_error(keyword: str, value: object) -> None:
    with pytest.raises(ValueError):
        loose.domino(**{"games": 9, "seed": 1, keyword: value})


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: loose.games("chess"), ValueError),
        (lambda: loose.games("domino", games=9, players=[2, 4]), ValueError),
        (lambda: loose.games("truco", exact=True), ValueError),
        (lambda: loose.compare("chess", ["a", "b"]), ValueError),
        (lambda: loose.compare("domino", "doubles"), ValueError),
        (lambda: loose.compare("domino", ["doubles"]), ValueError),
        (lambda: loose.advise("truco", hand="3e Kc 7o"), ValueError),
        (lambda: loose.advise("truco", vira="4p", hand="3e Kc 7o", moves="accept"), ValueError),
        (lambda: loose.advise("truco", nonsense=1, **POSITION), ValueError),
        (lambda: loose.advise("truco"), TypeError),
        (lambda: loose.solve("domino"), ValueError),
        (lambda: loose.solve(score=(12, 11)), ValueError),
        (lambda: loose.check("domino", __file__), ValueError),
        (lambda: loose.check("domino", "missing.csv"), FileNotFoundError),
        (lambda: loose.read(__file__), ValueError),
        (lambda: loose.read([]), ValueError),
        (lambda: loose.read("missing.csv"), FileNotFoundError),
        (lambda: loose.domino(1000), TypeError),
        (lambda: loose.domino(games=9).save("report.pdf"), ValueError),
        (lambda: loose.domino(games=9).save("nowhere/report.csv"), FileNotFoundError),
        (lambda: loose.advise("truco", **POSITION).save("answer.xlsx"), ValueError),
        (lambda: loose.domino(seed=1, replay=1).to_csv(), ValueError),
        (lambda: loose.domino(games=9, strategy=lambda _: "9x9"), RuntimeError),
        (lambda: loose.domino(games=9, strategy="mine", bot={"mine": "exit"}), RuntimeError),
    ],
)
def test_a_failure_keeps_its_exception(call: Callable[[], object], error: type[Exception]) -> None:
    with pytest.raises(error):
        call()
