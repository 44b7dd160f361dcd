"""What the commands return."""

import html
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import pandas

# Given here, so that a column's type never depends on its values.
TYPES = {
    "string": "game strategies rules metric level seed option score vira hand kind test subject "
    "finding observed expected",
    "Int64": "players hand_size count trials first_game games planned_games format_version wins "
    "seat",
    "float64": "estimate ci_low ci_high confidence win match_win value low high p_adjusted "
    "frequency raise_match_win raise_frequency",
    "bool": "certain recommended",
}


class Answer:
    """The result of `advise`, `solve` or `check`. It prints as the program's table."""

    def __init__(self, response: _native.Response) -> None:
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

        records = json.loads(self._response.records())
        frame = pandas.DataFrame(records["rows"], columns=records["columns"], dtype=object)
        types: dict[str, Any] = {
            name: kind for kind, names in TYPES.items() for name in names.split() if name in frame
        }
        for fact in frame.columns.difference(list(types)):
            is_number = any(isinstance(value, int) for value in frame[fact])
            types[fact] = "Int64" if is_number else "string"
        return frame.astype(types)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .csv or .json, and for a report also .xlsx or .html."""
        file = Path(path)
        content = self._response.render(file.suffix.removeprefix("."))
        # A failure must not cost the file that was there.
        draft = file.with_name(f".{file.name}.{os.getpid()}")
        try:
            draft.write_bytes(content)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)

    def __repr__(self) -> str:
        return self._response.render("table").decode()


class Report(Answer):
    """The result of a run, a sweep or a comparison. A notebook shows its charts.

    A `replay` only prints.
    """

    def to_html(self) -> str:
        """The page of charts."""
        return self._response.render("html").decode()

    def _repr_html_(self) -> str | None:
        try:
            page = self.to_html()
        except ValueError:
            return None
        # A frame keeps the page's styles from the notebook's.
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'
