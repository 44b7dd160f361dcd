// The one line that says what the table waits for, or how the hand ended.

import type { Scene } from "simstats/table";
import { say } from "../texts";
import type { Place } from "./places";

function result({ finish, score, pick, teams, board }: Scene): string {
  if (!finish) return "";
  const hasWon = finish.winners.includes(1);
  if (score && !pick)
    return say(hasWon ? "wonMatch" : "lostMatch", { own: score[0], other: score[1] });
  const sentences = board.game === "domino" && finish.ending !== "out" ? [say("blocked")] : [];
  if (finish.winners.length === 0) return [...sentences, say("drawn")].join(" ");
  if (!hasWon) sentences.push(say("lost"));
  else sentences.push(say(finish.winners.length > (teams ? 2 : 1) ? "shared" : "won"));
  if (finish.points !== null) {
    sentences.push(say("pointTo", { side: say(hasWon ? "us" : "them"), points: finish.points }));
  }
  return sentences.join(" ");
}

function ownTurn({ board, choices }: Scene): string {
  if (board.game === "domino" || board.offered === null) return say("turn_me");
  const isAtBrink = choices.some(({ word }) => word === "concede");
  return say(isAtBrink ? "decide" : "answerRaise", { offered: board.offered });
}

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
      return result(scene);
  }
}
