// Plays a game or a short match under every mixture of the rules that the page's forms offer, with
// random taps, and prints how many it played. The engine may refuse rules only before the first tap.

import { readFileSync } from "node:fs";
import { load, SimstatsError } from "simstats/core";
import { openTable } from "simstats/table";
import { given, rulesOf } from "../page/rules";

await load(readFileSync(process.argv[2]));
let seed = 1;

function random(below) {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

function* setups(setup) {
  const field = rulesOf(setup).find(({ name, options }) => options && !(name in setup));
  if (!field) return yield setup;
  for (const value of field.options) yield* setups({ ...setup, [field.name]: value });
}

let played = 0;
for (const game of ["domino", "truco"]) {
  for (const setup of setups({ game, target: "2", "hand-size": "5" })) {
    const mode = played % 2 === 0 ? { practice: played } : {};
    const score = setup.match === "yes" && { score: [8, 8] };
    let table;
    try {
      table = openTable(game, { ...given(setup, rulesOf(setup)), ...mode, ...score, seed: 1 });
    } catch (error) {
      if (error instanceof SimstatsError) continue;
      throw error;
    }
    const taps = [];
    let scene = table.follow(taps);
    for (; scene.pick; scene = table.follow(taps)) {
      taps.push(table.suggest("casual") ?? scene.choices[random(scene.choices.length)].tap);
      if (taps.length > 5000) break;
    }
    if (!scene.finish) throw new Error(`${JSON.stringify([setup, mode])} stops after ${taps}`);
    table.free();
    played++;
  }
}
console.log(played);
