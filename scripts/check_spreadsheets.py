#!/usr/bin/env python3
"""Opens each kind of report in LibreOffice, set to pt-BR and to en-US, and in pandas.

Numbers must arrive as the right numbers and all else as text: no tile, card or seed may become a
date or lose a digit. A CSV that LibreOffice has saved again must merge to the original.

It needs Debian's libreoffice-calc, and `pip install openpyxl pandas`.
"""

import csv
import io
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pandas

from project import build, run, simstats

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

Table = list[list[object]]


@dataclass(frozen=True)
class Locale:
    name: str
    language_id: int
    delimiter: str
    flag: str


LOCALES = [Locale("pt-BR", 1046, ";", "--decimal-comma"), Locale("en-US", 1033, ",", "")]


def typed(plain_csv: str) -> Table:
    """What each cell must be in a spreadsheet."""
    return [
        [float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else cell or None for cell in row]
        for row in csv.reader(io.StringIO(plain_csv))
    ]


def expect(what: str, actual: Table, expected: Table) -> None:
    for line, (got, wanted) in enumerate(zip(actual, expected, strict=True), 1):
        if got != wanted:
            sys.exit(f"{what}, line {line}: {got} should be {wanted}")


def cells(workbook: Path, sheet: int) -> Table:
    return [list(row) for row in openpyxl.load_workbook(workbook).worksheets[sheet].values]


def convert(folder: Path, locale: Locale, files: list[Path], form: str, into: str) -> None:
    # The import splits on commas and semicolons, as its dialog does at first, and looks for dates.
    options = [f"--infilter=CSV:44/59,34,76,1,,{locale.language_id},false,true"]
    run(
        "soffice",
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        "--headless",
        *(options if files[0].suffix == ".csv" else []),
        *("--convert-to", form, "--outdir", folder / into),
        *files,
    )


def check_libreoffice(folder: Path, locale: Locale, originals: dict[str, str]) -> None:
    (folder / "profile" / "user").mkdir(parents=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(SETTINGS.format(locale.name))
    for name, command in REPORTS.items():
        simstats(f"{command} -q {locale.flag} -o {name}.csv -o {name}.xlsx", folder)
    for name, command in LOGS.items():
        simstats(f"{command} -q {locale.flag} --log {name}.csv", folder)
    texts, workbooks = sorted(folder.glob("*.csv")), sorted(folder.glob("*.xlsx"))
    as_csv = f"csv:Text - txt - csv (StarCalc):{ord(locale.delimiter)},34,76"
    convert(folder, locale, texts, "xlsx", "from-csv")
    convert(folder, locale, workbooks, "xlsx", "from-workbook")
    convert(folder, locale, texts, as_csv, "saved-again")

    for name, original in originals.items():
        what = f"{name} in {locale.name}"
        expect(f"{what}, CSV", cells(folder / "from-csv" / f"{name}.xlsx", 0), typed(original))
        if name in REPORTS:
            rows = cells(folder / "from-workbook" / f"{name}.xlsx", -1)
            expect(f"{what}, workbook", rows, typed(original))
            if simstats(f"merge saved-again/{name}.csv --partial --format csv", folder) != original:
                sys.exit(f"{what}, saved again, does not merge to the original")
    decimal_mark = "," if locale.flag else "."
    if f"0{decimal_mark}95" not in (folder / "saved-again" / "domino.csv").read_text():
        sys.exit(f"LibreOffice did not take the locale {locale.name}")
    print(f"LibreOffice in {locale.name}: {len(REPORTS)} reports and {len(LOGS)} logs are right")


def check_pandas(originals: dict[str, str]) -> None:
    """A column of text and numbers, such as `level`, stays text. Any other has its own type."""
    for name, original in originals.items():
        frame = pandas.read_csv(io.StringIO(original))
        header, *rows = typed(original)
        for title, expected in zip(header, zip(*rows, strict=True), strict=True):
            actual = [None if pandas.isna(cell) else cell for cell in frame[title]]
            if any(isinstance(cell, str) for cell in expected):
                expected = tuple(
                    f"{cell:.0f}" if isinstance(cell, float) else cell for cell in expected
                )
            expect(f"{name} in pandas, {title}", [actual], [list(expected)])
    print(f"pandas: {len(originals)} files are right")


def main() -> None:
    build()
    originals = {name: simstats(f"{command} -q --format csv") for name, command in REPORTS.items()}
    originals |= {name: simstats(f"{command} -q --log -") for name, command in LOGS.items()}
    check_pandas(originals)
    for locale in LOCALES:
        with tempfile.TemporaryDirectory() as folder:
            check_libreoffice(Path(folder), locale, originals)


if __name__ == "__main__":
    main()
