"""Converts games of PyPI's `dominoes` to a log, and has `simstats check` judge them."""

import random
import subprocess
import tempfile
from pathlib import Path

import dominoes

from scripts.project import program, write_csv

GAMES = 20_000
COLUMNS = ["game_number", "hand_1", "hand_2", "hand_3", "hand_4", "moves", "winners"]
# The library plays in pairs, and adds up a pair's pips in a block.
RULES = ["--teams", "--blocked", "team", "--opening", "any"]


def play(number: int) -> list[object]:
    """Plays one random game, and returns its row of the log."""
    game = dominoes.Game.new()
    # The library's tiles print as [6|5], which simstats reads as they are.
    hands = [str(hand) for hand in game.hands]
    moves = []
    while game.result is None:
        tile, on_left = random.choice(game.valid_moves)
        board = game.board
        end = tile.first if not board else board.left_end() if on_left else board.right_end()
        # A move is written with its matching half first.
        moves.append(f"{end}x{tile.first + tile.second - end}")
        known = len(game.moves)
        game.make_move(tile, on_left)
        moves += ["pass"] * game.moves[known:].count(None)
    # The library has no tie-breaks, so a tied block is left without winners.
    player, went_out, points = game.result
    first_pair_won = player % 2 == 0 if went_out else points > 0
    winners = "" if not went_out and points == 0 else "1+3" if first_pair_won else "2+4"
    return [number, *hands, " ".join(moves), winners]


if __name__ == "__main__":
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.csv"
        write_csv(log, COLUMNS, map(play, range(1, GAMES + 1)))
        subprocess.run([program(), "check", "domino", log, *RULES], check=True)
