"""Learns domino in pairs with numpy alone, in under a minute, and measures itself against doubles.

A move matches one suit and opens another. Its score is linear in what the seat knows of each of the
two, and REINFORCE moves the weights towards the moves of the games that were won.
"""

import sys
from typing import Any

import numpy
import simstats
from numpy.typing import NDArray

Array = NDArray[Any]

TABLES = 1024
STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 8000
STEPS_BY_UPDATE = 20
RATE = 0.04

TILES = [(high, low) for high in range(7) for low in range(high + 1)]
SUITS_OF_TILES = numpy.array([[suit in tile for suit in range(7)] for tile in TILES], "float32")
DOUBLES = numpy.eye(7, dtype="float32")
FEATURES = 8


def features(hand: Array, laid: Array, stuck: Array) -> Array:
    """For each table and suit. `laid` and `stuck` go by seat, from the agent's own."""
    held = hand @ SUITS_OF_TILES
    by_seat = laid @ SUITS_OF_TILES
    pips = numpy.broadcast_to(numpy.arange(7, dtype="float32") / 3, held.shape)
    opponents = by_seat[:, 1] + by_seat[:, 3]
    of_suits = [held, by_seat[:, 0], by_seat[:, 2], opponents, pips]
    return numpy.stack([*of_suits, stuck[:, 1], stuck[:, 2], stuck[:, 3]], axis=-1)


def scores(weights: Array, known: Array) -> Array:
    """For each table, the suit that is matched, and the suit that is opened."""
    matched = known @ weights[:FEATURES]
    opened = known @ weights[FEATURES:-1]
    return numpy.asarray(matched[:, :, None] + opened[:, None, :] + weights[-1] * DOUBLES)


def learn() -> Array:
    env = simstats.rl.VectorEnv("domino", num_envs=TABLES, opponents="doubles", teams=True)
    observations, info = env.reset(seed=1)
    dice = numpy.random.default_rng(1)
    weights = numpy.zeros(2 * FEATURES + 1, "float32")
    traces = numpy.zeros((TABLES, len(weights)), "float32")
    gradient = numpy.zeros_like(weights)
    squares = numpy.ones_like(weights)
    ended = numpy.zeros(TABLES, bool)
    for step in range(1, STEPS + 1):
        seen = observations.astype("float32")
        laid = seen[:, 35:147].reshape(-1, 4, 28)
        known = features(seen[:, :28], laid, seen[:, 147:175].reshape(-1, 4, 7))
        # The last two actions, to draw and to pass, are never a choice.
        odds = info["action_mask"].astype("float32")
        odds[:, :49] *= numpy.exp(scores(weights, known).reshape(-1, 49))
        chances = odds / odds.sum(axis=1, keepdims=True)
        totals = chances.cumsum(axis=1)
        actions = (totals > dice.random((TABLES, 1)) * totals[:, -1:]).argmax(axis=1)

        surprise = (numpy.eye(51, dtype="float32")[actions] - chances)[:, :49].reshape(-1, 7, 7)
        # The action after the end of a game only starts the next.
        surprise[ended] = 0
        traces[:, :FEATURES] += numpy.einsum("ts,tsf->tf", surprise.sum(axis=2), known)
        traces[:, FEATURES:-1] += numpy.einsum("ts,tsf->tf", surprise.sum(axis=1), known)
        traces[:, -1] += surprise.trace(axis1=1, axis2=2)

        observations, rewards, ended, _, info = env.step(actions)
        gradient += rewards @ traces
        traces[ended] = 0
        if step % STEPS_BY_UPDATE == 0:
            squares += 0.1 * (gradient**2 - squares)
            weights += RATE * gradient / numpy.sqrt(squares)
            gradient[:] = 0
    return weights


def main() -> None:
    weights = learn()

    def place(word: str) -> int:
        return TILES.index((int(max(word[0], word[2])), int(min(word[0], word[2]))))

    def learner(request: dict[str, Any]) -> str:
        hand = numpy.zeros((1, 28))
        hand[0, [place(word) for word in request["hand"]]] = 1
        laid = numpy.zeros((1, 4, 28))
        stuck = numpy.zeros((1, 4, 7))
        for turn in request["turns"]:
            seat = (turn["seat"] - request["seat"]) % 4
            if turn["move"] == "pass":
                stuck[0, seat, turn["ends"]] = 1
            else:
                laid[0, seat, place(turn["move"])] = 1
        score = scores(weights, features(hand, laid, stuck))[0]
        return str(max(request["options"], key=lambda word: score[int(word[0]), int(word[2])]))

    print(simstats.compare("domino", [learner, "doubles"], teams=True, games=2000, seed=0))


if __name__ == "__main__":
    main()
