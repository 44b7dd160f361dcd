// Where the seats are, as seen by the player, who thinks of "partner" and "left", not of numbers.

import type { Scene } from "simstats/table";
import type { Setup } from "../store";

export type Place = "me" | "left" | "right" | "partner" | "across" | "opponent";

/** The place of each seat, starting with the player's own. */
export function placesOf(scene: Scene, setup: Setup): Place[] {
  const [next, previous]: Place[] = setup.turn === "left" ? ["left", "right"] : ["right", "left"];
  if (scene.players === 2) return ["me", "opponent"];
  if (scene.players === 3) return ["me", next, previous];
  return ["me", next, scene.teams ? "partner" : "across", previous];
}

/** The seats, numbered from 1, as they openTable from left to right with the player last. */
export function leftToRight(places: Place[]): number[] {
  const order: Place[] = ["left", "partner", "across", "opponent", "right", "me"];
  return order.map((place) => places.indexOf(place) + 1).filter(Boolean);
}
