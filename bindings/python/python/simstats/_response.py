"""The engine's response to a call, and how it is pickled."""

# Pickles of earlier releases name this module, `_results`, `_rows` and `_state`.

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._call import Call, ProgressBar


@dataclass
class Rendered:
    """An unpickled response other than a report, with all its output rendered beforehand."""

    forms: dict[str, bytes]
    parts: dict[str, str | None]
    sources: Sequence[str] = ()

    def render(self, form: str) -> bytes:
        if form.lower() not in self.forms:
            raise ValueError(f"this result has no form '{form}'")
        return self.forms[form.lower()]

    def data(self, part: str) -> str | None:
        return self.parts.get(part)


class Response:
    def __init__(self, call: Call, inputs: Sequence[str | bytes] = ()) -> None:
        with ProgressBar(call.quiet) as bar:
            self._native = _native.respond(call.json, call.bots, inputs, bar.show)
        self._locale = call.locale
        self.sources = [os.path.abspath(path) for path in inputs if isinstance(path, str)]
        """The files that the engine read for this response."""
        for note in [] if call.quiet else self._native.notes():
            warnings.warn(note, stacklevel=3)

    def render(self, form: str) -> bytes:
        return self._native.render(form)

    def data(self, part: str) -> str | None:
        return self._native.data(part)

    def __reduce__(self) -> tuple[Any, ...]:
        # A report is pickled as its CSV, which every later release reads.
        if self.data("headlines") is not None:
            return _reread, (self.render("csv"), self._locale)
        parts = {part: self.data(part) for part in ("records", "advice")}
        forms = ["table", "csv", "json"] if parts["records"] else ["table"]
        return Rendered, ({form: self.render(form) for form in forms}, parts, self.sources)


def _reread(csv: bytes, locale: dict[str, object]) -> Response:
    fields = {"reports": "report", "partial": True, "quiet": True, **locale}
    return Response(Call("merge", fields), [csv])
