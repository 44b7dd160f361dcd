"""Tests each kind of report and log in pandas, and in LibreOffice set to pt-BR and to en-US.

Numbers must arrive as the right numbers and all else as text: no tile, card or seed may become a
date or lose a digit. A CSV that LibreOffice has saved again must merge to the original.
"""

import csv
import io
import re
from pathlib import Path

import openpyxl
import pandas
import pytest

from scripts.project import run, simstats

REPORTS = {
    "domino": "domino --hand 6/5+1/1 --hand 3/2 --seed 99999999999 --games 20M --strategy random",
    "truco": "truco --hand 3e --vira 7p --seed 18446744073709551615 --strategy dealt",
    "sweep": "domino --players 2-4 --hand-size 1,7 --seed 100000000000 --games 10k",
    "comparison": "compare domino doubles heaviest random --seed 1 --confidence 99%",
    "match": "truco --match --score 5x3 --strategy reckless,thrifty --seed 1 --games 10k",
    "shard": "domino --match latin --seed 1 --games 90B --shard 9000000/90000000 --strategy random",
    "exact": "truco --exact",
}
LOGS = {
    "domino-log": "domino --players 3 --hand-size 1 --seed 1 --games 300",
    "pairs-log": "domino --match pernambuco --seed 1 --games 30 --strategy random",
    "truco-log": "truco --players 4 --seed 1 --games 300",
}
SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{}</value></prop>
</item>
</oor:items>
"""
# Each locale's language number in LibreOffice, its delimiter, and the flag that writes for it.
LOCALES = {"pt-BR": (1046, ";", "--decimal-comma"), "en-US": (1033, ",", "")}

Cells = list[list[object]]


@pytest.fixture(scope="session")
def originals() -> dict[str, str]:
    """The plain CSV of each report and log."""
    reports = {name: simstats(f"{command} -q --format csv") for name, command in REPORTS.items()}
    return reports | {name: simstats(f"{command} -q --log -") for name, command in LOGS.items()}


def expected_cells(plain_csv: str) -> Cells:
    return [
        [float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else cell or None for cell in row]
        for row in csv.reader(plain_csv.splitlines())
    ]


def cells(workbook: Path, sheet: int) -> Cells:
    return [list(row) for row in openpyxl.load_workbook(workbook).worksheets[sheet].values]


def convert(folder: Path, pattern: str, form: str, into: str, *options: str) -> None:
    """Has LibreOffice open the files that match `pattern`, and save them in the folder `into`."""
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    run(*office, *options, "--convert-to", form, "--outdir", folder / into, *folder.glob(pattern))


@pytest.mark.parametrize("locale", LOCALES)
def test_libreoffice(locale: str, originals: dict[str, str], tmp_path: Path) -> None:
    language, delimiter, flag = LOCALES[locale]
    (tmp_path / "profile/user").mkdir(parents=True)
    (tmp_path / "profile/user/registrymodifications.xcu").write_text(SETTINGS.format(locale))
    for name, command in REPORTS.items():
        simstats(f"{command} -q {flag} -o {name}.csv -o {name}.xlsx", tmp_path)
    for name, command in LOGS.items():
        simstats(f"{command} -q {flag} --log {name}.csv", tmp_path)
    # The import splits on commas and semicolons, as its dialog does at first, and looks for dates.
    from_csv = f"--infilter=CSV:44/59,34,76,1,,{language},false,true"
    to_csv = f"csv:Text - txt - csv (StarCalc):{ord(delimiter)},34,76"
    convert(tmp_path, "*.csv", "xlsx", "from-csv", from_csv)
    convert(tmp_path, "*.xlsx", "xlsx", "from-workbook")
    convert(tmp_path, "*.csv", to_csv, "saved-again", from_csv)

    confidence = "0,95" if flag else "0.95"
    assert confidence in (tmp_path / "saved-again/domino.csv").read_text(), "the locale is ignored"
    for name, original in originals.items():
        assert cells(tmp_path / f"from-csv/{name}.xlsx", 0) == expected_cells(original), name
    for name in REPORTS:
        assert cells(tmp_path / f"from-workbook/{name}.xlsx", -1) == expected_cells(originals[name])
        merged = simstats(f"merge saved-again/{name}.csv --partial --format csv", tmp_path)
        assert merged == originals[name]


@pytest.mark.parametrize("name", REPORTS | LOGS)
def test_pandas(name: str, originals: dict[str, str]) -> None:
    frame = pandas.read_csv(io.StringIO(originals[name]))
    header, *rows = expected_cells(originals[name])
    for title, column in zip(header, zip(*rows, strict=True), strict=True):
        expected = list(column)
        # A column of both text and numbers, such as `level`, stays text.
        if any(isinstance(cell, str) for cell in column):
            expected = [f"{cell:.0f}" if isinstance(cell, float) else cell for cell in column]
        assert [None if pandas.isna(cell) else cell for cell in frame[title]] == expected, title
