#!/usr/bin/env python3
"""Converts games of PyPI's `dominoes` to a log, and has `simstats check` judge them.

It needs `pip install dominoes`. Its rules are pairs whose pips are added up in a block.
"""

import csv
import random
import subprocess
import tempfile
from pathlib import Path

import dominoes

from project import SIMSTATS, build

GAMES = 20_000


def play(number: int) -> dict[str, object]:
    """One game, as a row of the log."""
    game = dominoes.Game.new()
    row: dict[str, object] = {"game_number": number}
    # Its tiles print as [6|5], which simstats reads as they are.
    row |= {f"hand_{seat}": str(hand) for seat, hand in enumerate(game.hands, 1)}
    moves = []
    while game.result is None:
        tile, on_left = random.choice(game.valid_moves)
        board = game.board
        end = tile.first if not board else board.left_end() if on_left else board.right_end()
        # The half that matches comes first.
        moves.append(f"{end}x{tile.first + tile.second - end}")
        known = len(game.moves)
        game.make_move(tile, on_left)
        moves += ["pass"] * game.moves[known:].count(None)
    row["moves"] = " ".join(moves)
    # It has no tie-breaks, so a tied block is left without a result.
    player, went_out, points = game.result
    first_pair_won = player % 2 == 0 if went_out else points > 0
    row["winners"] = "" if not went_out and points == 0 else "1+3" if first_pair_won else "2+4"
    return row


def main() -> None:
    build()
    random.seed(1)
    rows = [play(number) for number in range(1, GAMES + 1)]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.csv"
        with log.open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        table = ["--teams", "--blocked", "team", "--opening", "any"]
        subprocess.run([SIMSTATS, "check", "domino", log, *table], check=True)


if __name__ == "__main__":
    main()
