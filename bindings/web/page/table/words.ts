// What the table says of a scene: whose turn it is, and how a hand ended.

import type { DominoBoard, Scene } from "simstats/table";
import { isMatch } from "../rules";
import type { Setup } from "../store";
import { label, say, type TextKey } from "../texts";
import type { Place } from "./places";

/** The kinds of a last tile that have a name, from the second on. */
const LAST_TILES: TextKey[] = ["carroca", "laELo", "cruzada"];
/** The endings that need a word of explanation. */
const ENDINGS: Record<string, TextKey> = {
  lowest_double: "byLowestDouble",
  shared: "tiedOnPips",
  tied: "tiedOnPips",
  blocker: "byBlocker",
  first_tied: "bySecondTrick",
  second_tied: "byFirstTrick",
  third_tied: "byFirstTrick",
  first_two_tied: "byThirdTrick",
  all_tied: "allTied",
};

export function isMatchOver({ finish, score, pick }: Scene): boolean {
  return !!finish && !!score && !pick;
}

export function hasWon({ finish }: Scene): boolean {
  return !!finish?.winners.includes(1);
}

/** The name of a match, such as "Pernambuco", or else that of the game. */
export function matchName(setup: Setup, { board }: Scene): string {
  if (board.game === "truco") return label(setup.variant ?? "paulista");
  return label(isMatch(setup) ? setup.match : "domino");
}

/** Who won the hand, or the match if that is over. */
export function outcome(scene: Scene): string {
  const { finish, score, teams } = scene;
  if (!finish) return "";
  if (score && isMatchOver(scene)) {
    const [winner, loser] = [Math.max(...score), Math.min(...score)];
    return say(hasWon(scene) ? "wonMatch" : "lostMatch", { winner, loser });
  }
  if (finish.winners.length === 0) return say(score ? "drawnHand" : "drawn");
  if (score) return say(hasWon(scene) ? "wonHand" : "lostHand", { points: finish.points ?? 0 });
  if (!hasWon(scene)) return say("lost");
  return say(finish.winners.length > (teams ? 2 : 1) ? "shared" : "won");
}

function dominoEnding(board: DominoBoard, ending: string, places: Place[], setup: Setup) {
  if (ending !== "out") {
    const pips = places.map((place, seat) => `${say(place)} ${board.pips?.[seat]}`);
    return [say("blocked", { pips: pips.join(", ") })];
  }
  const who = places[(board.last?.seat ?? 1) - 1];
  const kind = setup.match !== "latin" && LAST_TILES[(board.lastKind ?? 0) - 1];
  return [say(who === "me" ? "youWentOut" : "wentOut", { who: say(who) }), kind && say(kind)];
}

/** Why the hand ended as it did, and what follows from that. */
export function explanation(scene: Scene, places: Place[], setup: Setup): string {
  const { board } = scene;
  const ending = scene.finish?.ending ?? "";
  const sentences = board.game === "domino" ? dominoEnding(board, ending, places, setup) : [];
  if (ending in ENDINGS) sentences.push(say(ENDINGS[ending]));
  if (ending === "refused" || ending === "conceded") {
    sentences.push(say(hasWon(scene) ? "theyRan" : "weRan"));
  }
  if (ending === "two_straight" || ending === "one_each") {
    sentences.push(say(ending === "one_each" ? "twoToOne" : "twoStraight"));
  }
  if (board.game === "domino" && board.multiplier > 1) {
    sentences.push(say("nextPays", { times: board.multiplier }));
  }
  return sentences.filter(Boolean).join(" ");
}

/** The name of a hand that is played under special terms, if this is one. */
export function occasion({ board, finish }: Scene, setup: Setup): string | undefined {
  if (finish) return;
  if (board.game === "domino") {
    return board.multiplier > 1 ? say("pays", { times: board.multiplier }) : undefined;
  }
  const [isOurs, isTheirs] = board.brink ?? [];
  if (isOurs && isTheirs) return say(setup.iron === "sighted" ? "iron" : "blindIron");
  const name = say(setup.variant === "mineiro" ? "handOfTen" : "handOfEleven");
  return isOurs || isTheirs ? say(isOurs ? "ourBrink" : "theirBrink", { name }) : undefined;
}

function ownTurn({ board, choices }: Scene): string {
  if (board.game === "domino" || board.offered === null) return say("turn_me");
  const isAtBrink = choices.some(({ word }) => word === "concede");
  return say(isAtBrink ? "decide" : "answerRaise", { offered: board.offered });
}

/** The line that says which tap is due, or how the hand ended. */
export function status(scene: Scene, places: Place[]): string {
  const { board } = scene;
  const place = places[(scene.seat ?? 1) - 1];
  const missing = scene.held[0] - scene.hand.length;
  switch (scene.pick) {
    case "opener":
      return say(board.game === "domino" ? "pickOpener" : "pickLeader");
    case "vira":
      return say("pickVira");
    case "hand":
      if (board.game === "truco") return say("pickCards", { missing });
      return board.line.length > 0 ? say("pickDrawn") : say("pickTiles", { missing });
    case "signal":
      return say("pickSignal");
    case "partner":
      return say("pickPartner");
    case "shown":
      return say("pickShown", { who: say(place) });
    case "go":
      return say(`turn_${place}`);
    case "move":
      if (scene.isOwnTurn) return ownTurn(scene);
      return `${say(`turn_${place}`)} ${say(place === "me" ? "tapBlind" : "tapMove")}`;
    default:
      return outcome(scene);
  }
}
