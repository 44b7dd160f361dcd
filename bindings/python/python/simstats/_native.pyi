from collections.abc import Callable, Sequence
from typing import final

__all__ = ["Response", "__version__", "games", "main", "respond"]
__version__: str

@final
class Response:
    def render(self, form: str) -> bytes: ...
    def records(self) -> str: ...
    def notes(self) -> list[str]: ...

def respond(
    call: str,
    bots: Sequence[tuple[str, Callable[[str], str]]],
    files: Sequence[str],
    progress: Callable[[int, int], None],
) -> Response: ...
def games(
    call: str,
    bots: Sequence[tuple[str, Callable[[str], str]]],
    progress: Callable[[int, int], None],
) -> list[tuple[str, str, bytes]]: ...
def main(words: Sequence[str]) -> int: ...
