"""Asks the engine, and keeps its response in a way that can be pickled."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._call import Call
from ._progress import Bar


@dataclass
class Rendered:
    """All the forms and parts of a response that is no report."""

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
        with Bar(call.quiet) as bar:
            self._native = _native.respond(call.json, call.bots, inputs, bar.show)
        self._wording = call.wording
        self.sources = [os.path.abspath(path) for path in inputs if isinstance(path, str)]
        """The files that it was made from."""
        for note in [] if call.quiet else self._native.notes():
            warnings.warn(note, stacklevel=3)

    def render(self, form: str) -> bytes:
        return self._native.render(form)

    def data(self, part: str) -> str | None:
        return self._native.data(part)

    def __reduce__(self) -> tuple[Any, ...]:
        # A report travels as its CSV, which every later release reads.
        if self.data("headlines") is not None:
            return _reread, (self.render("csv"), self._wording)
        parts = {part: self.data(part) for part in ("records", "advice")}
        forms = ["table", "csv", "json"] if parts["records"] else ["table"]
        return Rendered, ({form: self.render(form) for form in forms}, parts, self.sources)


def _reread(csv: bytes, wording: dict[str, object]) -> Response:
    fields = {"reports": "report", "partial": True, "quiet": True, **wording}
    return Response(Call("merge", fields), [csv])
