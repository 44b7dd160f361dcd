"""A domino bot: simstats compare domino mine random --bot mine="python3 domino.py" -n 2k"""

import json
import sys
from typing import Any


def choose(request: dict[str, Any]) -> str:
    """Sheds doubles, and leaves open the end that it can answer most often."""

    def merit(move: str) -> int:
        matched, opened = move.split("x")
        answers = sum(opened in tile for tile in request["hand"])
        return answers + 3 * (matched == opened)

    options: list[str] = request["options"]
    return max(options, key=merit)


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
