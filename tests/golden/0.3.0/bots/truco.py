"""A truco bot: simstats compare truco mine thrifty --match --bot mine="python3 truco.py" -n 2k"""

import json
import sys
from typing import Any


def choose(request: dict[str, Any]) -> str:
    """Plays the weakest card that beats the table, and bets on its best one."""
    strength = request["strength"]
    cards: list[str] = sorted(request["hand"], key=strength.get)
    best = max((strength[card] for card in cards), default=0)
    if request["ask"] == "move":
        to_beat = max((strength[turn["card"]] for turn in request["trick"]), default=6)
        return next((card for card in cards if strength[card] > to_beat), cards[0])
    if request["ask"] == "raise":
        return "raise" if best > 10 else "play"
    keep_on, give_up = request["options"][:2]
    return str(keep_on if best >= 8 else give_up)


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
