"""`games` with chosen columns."""

import pytest
import simstats


@pytest.mark.parametrize(
    ("game", "table", "columns"),
    [
        ("domino", {}, ["won_1", "doubles_1", "blocked"]),
        ("domino", {"strategy": "sharp", "teams": True}, ["passes", "game_number", "opener"]),
        ("domino", {"where": "doubles_2>=3", "threads": 2}, ["pips_left_3", "game_number"]),
        ("domino", {"where": "doubles_1=7"}, ["won_1", "game_number"]),
        ("domino", {"engine": "scalar", "where": "blocked=1"}, ["tiles_played"]),
        ("domino", {}, ["game_number"]),
        ("domino", {}, ["last_tile", "moves", "won_2", "ending"]),
        ("domino", {"match": "pernambuco", "games": 50}, ["score_1", "won_1", "doubles_2"]),
        ("truco", {"players": 4}, ["manilhas_3", "won_1"]),
        ("truco", {}, ["vira", "best_1"]),
    ],
)
def test_chosen_columns_are_those_of_the_whole_frame(game, table, columns):
    run = {"games": 20_001, "seed": 2, **table}
    chosen = simstats.games(game, columns=columns, **run)
    assert chosen.equals(simstats.games(game, facts=True, **run)[columns])


def test_any_fact_can_be_a_column():
    games = simstats.games("domino", games=99, columns=["holder_6x6", "opener", "won_opener"])
    assert games.holder_6x6.equals(games.opener)


def test_a_drawn_seed_is_kept():
    games = simstats.games("truco", games=9)
    assert games.equals(simstats.games("truco", games=9, seed=games.attrs["seed"]))


@pytest.mark.parametrize(
    ("columns", "words"), [("wun_1", "did you mean 'won_1'"), ([], "no column")]
)
def test_wrong_columns_are_refused(columns, words):
    with pytest.raises(ValueError, match=words):
        simstats.games("domino", games=9, columns=columns)
