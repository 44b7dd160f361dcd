"""`start`, and the environments for learning."""

import copy
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy
import pytest
import simstats
import simstats.rl
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

TABLES = [
    ("domino", {}),
    ("domino", {"teams": True, "opening": "any"}),
    ("domino", {"players": 2, "draw": True, "match": "latin", "target": 30}),
    ("truco", {}),
    ("truco", {"match": True}),
    ("truco", {"players": 4, "match": True, "face_down": True}),
]
TILES = [f"{high}x{low}" for high in range(7) for low in range(high + 1)]


def legal(info, dice):
    return (dice.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_a_game_played_by_suggestions_is_that_of_the_run(game, table):
    log = simstats.games(game, games=5, seed=8, strategy="sharp", **table)
    last = log.iloc[-1]
    state = simstats.start(game, seed=8, game_number=5, **table)
    while not state.is_over:
        assert state.view["seat"] == state.seat
        state.play(state.suggest("sharp"))
    assert "+".join(map(str, state.winners)) == last.winners
    assert state.score == (last.get("score_1", 0), last.get("score_2", 0))
    assert (state.seat, state.options, state.view) == (None, [], None)


def test_a_state_copies_and_pickles_and_refuses_what_is_no_option():
    state = simstats.start("truco", match=True)
    state.play("raise")
    for twin in [copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]:
        assert (twin, twin.view) == (state, state.view)
        twin.play("refuse")
        assert (twin.score, state.score) == ((1, 0), (0, 0))
    with pytest.raises(ValueError, match="choose accept, refuse or raise"):
        state.play("4p")


@pytest.mark.filterwarnings("ignore:.*[Oo]bservation")
@pytest.mark.parametrize(("game", "table"), TABLES)
def test_pettingzoo_accepts_it(game, table):
    api_test(simstats.rl.aec_env(game, **table), num_cycles=300)
    seed_test(lambda: simstats.rl.aec_env(game, **table))


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_each_table_of_a_vector_is_an_environment_with_opponents(game, table):
    vector = simstats.rl.VectorEnv(game, num_envs=3, opponents="random", seat=1, **table)
    single = simstats.rl.aec_env(game, **table)
    is_paired = table.get("teams") or table.get("players") == 4

    def play_opponents():
        while single.game.seat not in (None, 1, 3 if is_paired else 1):
            single.step(single.actions.index(single.game.suggest("random")))

    observations, info = vector.reset(seed=10)
    single.reset(seed=12)
    dice = numpy.random.default_rng(0)
    ends = 0
    for _ in range(400):
        play_opponents()
        assert vector.observation_space.contains(observations)
        has_ended = single.game.is_over
        seen = single.observe("seat_1" if has_ended else single.agent_selection)
        assert (seen["observation"] == observations[2]).all()
        assert has_ended or (seen["action_mask"] == info["action_mask"][2]).all()
        actions = legal(info, dice)
        observations, rewards, terminated, truncated, info = vector.step(actions)
        if has_ended:
            single.reset()
        else:
            single.step(actions[2])
        play_opponents()
        assert (rewards[2], terminated[2]) == (single.rewards["seat_1"], single.game.is_over)
        assert not truncated.any()
        ends += terminated[2]
    assert ends > 3


@pytest.mark.parametrize(
    ("game", "table"),
    [("truco", {}), ("domino", {"players": 2, "hand_size": 1}), ("domino", {"teams": True})],
)
def test_a_random_agent_scores_what_compare_gives(game, table):
    env = simstats.rl.VectorEnv(game, 20_000, opponents="sharp", **table)
    _, info = env.reset(seed=1)
    dice = numpy.random.default_rng(0)
    # Only each table's first episode counts, since a fixed number of steps would favour short ones.
    rewards, is_over = numpy.zeros(env.num_envs), numpy.zeros(env.num_envs, bool)
    while not is_over.all():
        _, paid, ended, _, info = env.step(legal(info, dice))
        rewards += paid * ~is_over
        is_over |= ended
    score = simstats.compare(game, ["random", "sharp"], games=100_000, seed=1, **table)["score"]
    assert (rewards.mean() + 1) / 2 == pytest.approx(score.estimate, abs=0.012)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "table"), TABLES)
def test_gymnasium_accepts_one_table(game, table):
    env = gymnasium.make(f"simstats/{game.title()}-v0", opponents="sharp", **table)
    check_env(env.unwrapped)
    env.reset(seed=1)
    is_over = False
    while not is_over:
        action = env.get_wrapper_attr("action_masks")().argmax()
        _, reward, is_over, _, info = env.step(action)
        assert not info["illegal_action"] and (is_over or reward == 0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("imports", ["gymnasium, simstats", "simstats.rl, gymnasium"])
def test_the_ids_are_registered_by_an_import(imports):
    script = f"import {imports}; print(gymnasium.make_vec('simstats/Truco-v0', 2).actions[0])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "4o\n"


def test_a_seat_fixes_the_agents_place_and_else_the_places_take_turns():
    def places(**seat):
        env = simstats.rl.Env("truco", players=4, **seat)
        # The last number of an observation is the leader's place, counted from the seat that acts.
        return [int(env.reset(seed=4 if game == 0 else None)[0][-1]) for game in range(4)]

    assert (places(), places(seat=1), places(seat=2)) == ([0, 3, 0, 3], [0] * 4, [3] * 4)
    with pytest.raises(ValueError, match="no seat 3"):
        simstats.rl.Env("truco", seat=3)


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_vector_copies_and_pickles_in_the_middle_of_its_games(twin_of):
    env = simstats.rl.VectorEnv("truco", 50, opponents="sharp", match=True)
    assert (twin_of(env).reset()[0] == env.reset()[0]).all()
    _, info = env.reset(seed=1)
    dice = numpy.random.default_rng(0)
    for step in range(60):
        twin = twin_of(env)
        actions = legal(info, dice)
        actions[step % 50] = 0
        *ours, info = env.step(actions)
        *theirs, their_info = twin.step(actions)
        assert all(map(numpy.array_equal, ours, theirs))
        assert (info["action_mask"] == their_info["action_mask"]).all()


def test_turns_are_guarded_as_in_pettingzoos_own_games():
    env = simstats.rl.aec_env("truco", render_mode="ansi")
    with pytest.raises(AssertionError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    assert "seat=1" in env.render()
    env.step(env.actions.index("concede"))
    assert env.rewards == {"seat_1": -1, "seat_2": 0} and all(env.terminations.values())

    env.reset(seed=1)
    env.truncations.update(seat_1=True, seat_2=True)
    for _ in env.agent_iter():
        env.step(None)
    assert env.agents == []


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_a_view_is_a_whole_request(game, table):
    requests = []

    def witness(request):
        requests.append(request)
        return request["options"][0]

    getattr(simstats, game)(games=1, seed=1, strategy=witness, **table)
    state = simstats.start(game, seed=1, **table)
    views = []
    while not state.is_over:
        views.append(state.view)
        state.play(state.view["options"][0])
    asked = [{**request, "seed": 0} for request in requests if request["ask"] != "raise"]
    assert [{**view, "seed": 0} for view in views if len(view["options"]) > 1] == asked


def test_a_game_in_english_letters_takes_its_own_advice():
    table = {"variant": "mineiro", "suits": "english"}
    state = simstats.start("truco", seed=3, **table)
    assert all(card[1] in "cdhs" for card in [*state.options, *state.view["strength"]])
    advice = simstats.advise("truco", hand=state.view["hand"], strategy="sharp", **table)
    assert sorted(advice.options) == sorted(state.options)
    assert set(advice.holders) == set(state.view["unseen"])


def test_gymnasiums_wrappers_count_its_episodes():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(simstats.rl.VectorEnv("truco", 8))
    _, info = env.reset(seed=numpy.int64(1))
    dice = numpy.random.default_rng(0)
    for _ in range(40):
        *_, info = env.step(legal(info, dice))
    assert set(env.length_queue) == {2, 3}
    assert {-1, 1} <= set(env.return_queue) <= {-1, 0, 1}


def test_an_illegal_action_loses_and_one_out_of_range_is_refused():
    env = simstats.rl.VectorEnv("truco", 2, seat=1)
    before, info = env.reset(seed=[1, 1])
    for actions in [[0], [0, 85], [-1, 0], [0.5, 1], [256, 0]]:
        with pytest.raises(ValueError, match="2 actions"):
            env.step(actions)
    _, rewards, terminated, _, info = env.step([info["action_mask"][0].argmax(), 84])
    assert (list(rewards), list(terminated)) == ([0, -1], [False, True])
    assert list(info["illegal_action"]) == [False, True]
    after, _ = env.reset(seed=1, options={"reset_mask": numpy.array([True, False])})
    assert (after[0] == before[0]).all()


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_an_observation_leaks_no_hidden_piece(game, table):
    """Rebuilds each observation from its seat's view alone, which names no hidden piece."""
    env = simstats.rl.aec_env(game, **table)
    dice = random.Random(1)
    for seed in range(20):
        env.reset(seed=seed)
        while not env.game.is_over:
            view = env.game.view
            expected = (
                domino_observation(view) if game == "domino" else truco_observation(view, env)
            )
            assert env.observe(env.agent_selection)["observation"].tolist() == expected
            others = set(env.agents) - {env.agent_selection}
            assert not any(env.observe(agent)["action_mask"].any() for agent in others)
            env.step(env.actions.index(dice.choice(env.game.options)))


def domino_observation(view):
    players = view["rules"]["players"]
    laid = numpy.zeros((4, 28), int)
    stuck = numpy.zeros((4, 7), int)
    for turn in view["turns"]:
        place = (turn["seat"] - view["seat"]) % players
        if turn["move"] != "pass":
            laid[place, TILES.index(max(turn["move"], turn["move"][::-1]))] = 1
        if turn["move"] == "pass" or turn["drawn"]:
            stuck[place, turn["ends"]] = 1
    held = [*numpy.roll(view["tiles_held"], 1 - view["seat"]), 0, 0][:4]
    return [
        *(tile in view["hand"] for tile in TILES),
        *((view["ends"] or []).count(suit) for suit in range(7)),
        *laid.flat,
        *stuck.flat,
        *held,
        view["left_to_draw"],
        *(100 * points // (view["rules"]["target"] or 1) for points in view["score"]),
    ]


def truco_observation(view, env):
    players = view["rules"]["players"]
    planes = [
        view["strength"].get(card, 0) * (card in view[name])
        for name in ("hand", "partner_cards", "unseen")
        for card in env.actions[:40]
    ]
    played = numpy.zeros((3, 4), int)
    for index, turn in enumerate(view["turns"]):
        strength = view["strength"][turn["card"]]
        played[index // players, (turn["seat"] - view["seat"]) % players] = strength or 15
    takers = [0, 0, 0]
    for trick in range(len(view["turns"]) // players):
        own, other = ((played[trick, side::2] % 15).max() for side in (0, 1))
        takers[trick] = (own >= other) + 2 * (other >= own)
    leader = (view["leader"] - view["seat"]) % players
    stakes = [view["stake"], view["offered"] or view["stake"]]
    return [*planes, *played.flat, *takers, *stakes, *view["score"], leader]


def test_the_example_learns_to_beat_doubles():
    example = Path(__file__).resolve().parents[3] / "examples" / "learn.py"
    printed = subprocess.check_output([sys.executable, example, "1500"], text=True)
    assert re.search("learner beats doubles", printed)


DOMINO_HANDS = [
    "6/6 6/1 5/5 4/3 3/0 2/1 0/0",
    "6/3 5/4 5/1 4/4 3/2 2/0 1/1",
    "6/5 6/2 5/0 4/2 4/1 3/3 1/0",
    "6/4 6/0 5/3 5/2 4/0 3/1 2/2",
]
TRUCO_HANDS = ["3o Qc 5e", "Ap 7c 4o", "2e Jc 6p", "Kc 7o 4p"]


@pytest.mark.parametrize(
    ("game", "table", "hands", "moves"),
    [
        ("domino", {"teams": True}, DOMINO_HANDS, "6/6 6/3 6/2"),
        ("truco", {"players": 4, "match": True, "vira": "Ko"}, TRUCO_HANDS, "Qc 7c 6p"),
    ],
)
def test_the_other_hands_cannot_change_a_players_move(game, table, hands, moves):
    def suggestions(hands, seed):
        state = simstats.start(game, hand=hands, moves=moves, seed=seed, **table)
        assert state.seat == 4
        return [state.suggest(player) for player in ["casual", "sharp", "expert"]]

    played = moves.split()
    hidden = [piece for hand in hands[:3] for piece in hand.split() if piece not in played]
    answers = set()
    for seed in range(12):
        random.Random(seed).shuffle(hidden)
        others = [[piece, *hidden[seat::3]] for seat, piece in enumerate(played)]
        answer = suggestions(hands, seed)
        assert suggestions([*others, hands[3]], seed) == answer
        answers.update(answer)
    assert len(answers) > 1


def test_start_sets_the_first_deal_of_a_match_and_deals_the_rest():
    table = {"players": 4, "match": True, "score": (11, 9), "vira": "Ko", "seed": 1}
    state = simstats.start("truco", hand=TRUCO_HANDS, moves=["Qc"], **table)
    assert (state.seat, state.view["hand"], state.view["stake"]) == (2, ["Ap", "7c", "4o"], 3)
    assert pickle.loads(pickle.dumps(state)).view == state.view
    assert simstats.start("truco", hand=TRUCO_HANDS, **table).options == ["play", "concede"]
    later = simstats.start("truco", hand=TRUCO_HANDS, moves="concede", **table)
    assert later.score == (11, 10) and later.view["vira"] != "Ko"

    table = {"players": 2, "hand_size": 2, "draw": True, "match": "latin", "opening": "any"}
    hands = [[(1, 0), (6, 6)], "5/5 4/4"]
    state = simstats.start("domino", hand=hands, dorme="3/2 2/1", moves="1/0 draw draw", **table)
    assert (state.view["hand"], state.options) == (["5x5", "4x4", "3x2", "2x1"], ["1x2"])

    table = {"players": 2, "hand_size": 2, "hand": ["6/6 1/0", "2/2 3/1"]}
    assert simstats.start("domino", moves="6/6 pass pass", **table).winners == [1]


@pytest.mark.parametrize(
    ("game", "keywords", "cause"),
    [
        ("domino", {"hand": DOMINO_HANDS, "moves": "6/6 6/5"}, "move 2 .* does not hold 6/5"),
        ("domino", {"hand": DOMINO_HANDS, "moves": "6/6 pass"}, "move 2 .* must lay"),
        ("domino", {"hand": ["6/6 6/5", "6/5 1/1"], "match": "latin"}, "6/5 to two seats"),
        ("domino", {"players": 2, "dorme": "6/6"}, "dorme needs draw"),
        ("domino", {"players": 2, "draw": True, "hand": "6/6", "dorme": "6/6"}, "was dealt"),
        ("truco", {"hand": TRUCO_HANDS[:2], "vira": "Ko", "moves": "Ap"}, "does not hold A"),
        ("truco", {"hand": TRUCO_HANDS[:2], "vira": "Ap", "match": True}, "also in a hand"),
    ],
)
def test_a_position_that_cannot_be_is_refused(game, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        simstats.start(game, **keywords)


def test_the_environments_take_a_deal():
    env = simstats.rl.Env("truco", match=True, vira="Ko", hand=TRUCO_HANDS[:1], seat=1)
    env.reset(seed=1)
    legal_actions = {env.actions[code] for code in numpy.flatnonzero(env.action_masks())}
    assert legal_actions == {"3o", "Qc", "5e", "raise"}
    table = simstats.rl.aec_env("domino", hand=DOMINO_HANDS[::-1])
    table.reset(seed=1)
    assert table.agent_selection == "seat_4"


def test_partners_signal_and_either_may_answer():
    hands = ["4o 5o 6o", "3o 7c Ao", "2e Ap 2c", "Qo Qe Jc"]
    table = {"players": 4, "match": True, "signals": True, "vira": "Ko", "hand": hands, "seed": 1}
    state = simstats.start("truco", **table)
    assert (state.view["signals"], state.view["rules"]["signals"]) == ([14, 9, 9], True)
    state.play("raise")
    with pytest.raises(ValueError, match="not the turn of seat 3"):
        state.play("accept3")
    state.play("accept4")
    assert state.view["bets"][-1]["seat"] == 4
    assert state.view == simstats.start("truco", **table, moves="truco accept4").view | {
        "seed": state.view["seed"]
    }
    with pytest.raises(ValueError, match="not among the options"):
        state.play("refuse")
    state.play("refuse1")
    assert list(state.score) == [0, 3]

    del table["seed"]
    env = simstats.rl.VectorEnv("truco", 1, seat=1, **table)
    partners = env.reset(seed=1)[0][0][40:80]
    assert sorted(partners[partners > 0]) == [9, 9, 14]
