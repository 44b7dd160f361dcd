"""A progress bar for a terminal or a notebook."""

import sys
import time

# A shorter run is over before anyone could read a bar.
PATIENCE = 1.0
WIDTH = 30


class Bar:
    def __init__(self, quiet: bool) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._start = time.monotonic() if is_watched and not quiet else None
        self._shown = ""

    def show(self, played: int, total: int) -> None:
        if self._start is None or total == 0 or time.monotonic() - self._start < PATIENCE:
            return
        self._write(f"{'█' * (WIDTH * played // total):░<{WIDTH}} {100 * played // total:3}%")

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        if line != self._shown:
            end = "" if line else "\r"
            print(f"\r{line:{len(self._shown)}}", end=end, file=sys.stderr, flush=True)
            self._shown = line
