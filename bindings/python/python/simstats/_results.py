"""The results that the commands return."""

import html
import json
import os
import warnings
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._response import Rendered, Response
from ._rows import AdviceRow, Finding, Option, ReviewRow, Row, Simulator, SolutionRow, Standing

if TYPE_CHECKING:
    import pandas

# The columns of each pandas dtype. They are listed, so that a dtype never depends on the values.
DTYPES = {
    "string": "game strategies rules metric level seed option score vira hand kind test subject "
    "finding observed expected played best verdict strategy",
    "Int64": "players hand_size count trials first_game games planned_games format_version wins "
    "seat hand_number move_number",
    "float64": "estimate ci_low ci_high confidence win match_win value low high p_adjusted "
    "frequency played_value best_value loss",
    "bool": "certain recommended",
}


class Answer:
    """A result, which prints as the program's table. Results with equal rows are equal."""

    def __init__(self, response: Response | Rendered) -> None:
        self._response = response

    def to_csv(self) -> str:
        """The text that `--format csv` prints."""
        return self._response.render("csv").decode()

    def to_json(self) -> str:
        """The text that `--format json` prints."""
        return self._response.render("json").decode()

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows of the CSV, with typed columns."""
        import pandas

        records = self._data("records")
        frame = pandas.DataFrame(records["rows"], columns=records["columns"], dtype=object)
        types: dict[str, Any] = {
            name: kind for kind, names in DTYPES.items() for name in names.split() if name in frame
        }
        for fact in frame.columns.difference(list(types)):
            is_number = any(isinstance(value, int) for value in frame[fact])
            types[fact] = "Int64" if is_number else "string"
        return frame.astype(types)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .csv or .json, and for a report also .xlsx or .html, as `--output` does."""
        file = Path(path)
        content = self._response.render(file.suffix.removeprefix("."))
        # A merged report may replace its sources, since it holds their counts. A log would be lost.
        sources = () if isinstance(self, Report) else self._response.sources
        if file.exists() and any(os.path.exists(log) and file.samefile(log) for log in sources):
            raise ValueError(f"{file} is the log that was read; save this under another name")
        if kept := _native.save(str(file), content):
            warnings.warn(kept, stacklevel=2)

    def __repr__(self) -> str:
        return self._response.render("table").decode()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> str:
        return self._response.data("records") or repr(self)

    def _data(self, part: str) -> Any:
        data = self._response.data(part)
        if data is None:
            raise ValueError("this result has no rows; it only prints")
        return json.loads(data)


class Report(Answer):
    """The result of a run, a sweep or a comparison. A notebook shows its charts.

    A `replay` only prints.
    """

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        records = self._data("records")
        facts = [name for name in records["columns"] if name not in Row.__annotations__]
        groups = [{name: row.pop(name) for name in facts} for row in records["rows"]]
        return tuple(
            Row(**row, facts=facts) for row, facts in zip(records["rows"], groups, strict=True)
        )

    @cached_property
    def ranking(self) -> tuple[Standing, ...]:
        """The strategies of a comparison, the best first, table by table."""
        return tuple(map(Standing._of, self._data("ranking")))

    def __getitem__(self, key: str | tuple[str, object]) -> Row:
        """The row of a metric, `report["blocked"]`, or of its level, `report["win", 1]`."""
        metric, level = key if isinstance(key, tuple) else (key, "all")
        of_metric = [row for row in self.rows if row.metric == metric]
        rows = [row for row in of_metric if row.level == str(level)]
        if len(rows) > 1:
            raise KeyError(f"{metric} has a row for each table or group; use rows or to_pandas()")
        if not of_metric:
            metrics = ", ".join(dict.fromkeys(row.metric for row in self.rows))
            raise KeyError(f"there is no metric {metric}; choose from {metrics}")
        if not rows:
            levels = ", ".join(dict.fromkeys(row.level for row in of_metric))
            raise KeyError(f"{metric} has no level {level}; choose from {levels}")
        return rows[0]

    def __contains__(self, metric: object) -> bool:
        return any(row.metric == metric for row in self.rows)

    def to_html(self) -> str:
        """The page of charts."""
        return self._response.render("html").decode()

    def _repr_html_(self) -> str | None:
        try:
            page = self.to_html()
        except ValueError:
            return None
        # An iframe keeps the page's styles apart from the notebook's.
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'


class Advice(Answer):
    """The result of `advise`."""

    @property
    def best(self) -> Option:
        return self.options[0]

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """The options, raises included, best first."""
        return tuple(map(Option._of, self._data("advice")["options"]))

    @cached_property
    def reasons(self) -> tuple[str, ...]:
        """Up to two sentences on why the best option beats the next."""
        return tuple(self._data("advice")["reasons"])

    @cached_property
    def holders(self) -> dict[str, dict[str, float]]:
        """The chance that each seat, the dorme or the deck holds each unseen piece."""
        return dict(self._data("advice")["holders"])

    @cached_property
    def rows(self) -> tuple[AdviceRow, ...]:
        return tuple(AdviceRow(**row) for row in self._data("records")["rows"])


class Review(Answer):
    """The result of `review`."""

    @cached_property
    def rows(self) -> tuple[ReviewRow, ...]:
        return tuple(ReviewRow(**row) for row in self._data("records")["rows"])


class Solution(Answer):
    """The result of `solve`."""

    @cached_property
    def rows(self) -> tuple[SolutionRow, ...]:
        return tuple(SolutionRow(**row) for row in self._data("records")["rows"])


class Findings(Answer):
    """The result of `check`. With no rows, nothing was found."""

    @cached_property
    def rows(self) -> tuple[Finding, ...]:
        return tuple(Finding(**row) for row in self._data("records")["rows"])

    @cached_property
    def simulators(self) -> tuple[Simulator, ...]:
        """Each row of a sheet of figures, whether or not it has a finding."""
        further = self._data("records")["further"]
        return tuple(Simulator(**row) for row in further.get("simulators", ()))
