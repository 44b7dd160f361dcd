// The program's commands as functions. Each blocks its thread, so run a long one in a worker.

import { EngineResult, FindingsResult, ReportResult, respond } from "./answers.js";
import { isGiven, parseJson, SimstatsError, seedOr } from "./engine.js";
import type * as options from "./options.js";
import type { Extras, Game, Input, Tables } from "./options.js";
import type * as results from "./results.js";

/** Plays a run, of a million games unless `games` says otherwise. */
export function simulate<G extends Game>(
  game: G,
  given: Tables[G] & options.Simulation & Extras[G]["simulate"] = {},
): results.Report {
  return new ReportResult(respond(game, seeded(given)));
}

/** Ranks strategies, playing each deal from both sides. */
export function compare<G extends Game>(
  game: G,
  strategies: readonly string[],
  given: Tables[G] & options.Comparison = {},
): results.Report {
  return new ReportResult(respond(`compare ${game}`, seeded({ ...given, strategies })));
}

/** Joins the shards or ranges of a run, which are reports or their CSV. */
export function merge(
  reports: readonly (results.Report | Input)[],
  given: options.Merging = {},
): results.Report {
  const files = reports.map((report) => (report instanceof ReportResult ? report.csv : report));
  return new ReportResult(respond("merge", given, { reports: files as Input[] }));
}

/** Recommends what to play from `hand`, after the `moves` so far, or at a domino `line`. */
export function advise<G extends Game>(
  game: G,
  given: Tables[G] & options.Position & Extras[G]["advise"] & { hand: options.Pieces },
): results.Advice {
  const answer = new EngineResult<results.AdviceRow>(respond(`advise ${game}`, seeded(given)));
  const summary = parseJson<results.AdviceSummary>(answer.data("advice"));
  return Object.assign(answer, summary, { best: summary.options[0] });
}

/** Reviews each decision of one seat in a game, or of the games in `logs`. */
export function review<G extends Game>(
  game: G,
  given: Tables[G] & options.Position & Extras[G]["position"] & { logs?: Input | readonly Input[] },
): results.Result<results.ReviewRow> {
  const { logs = [], ...others } = given;
  return new EngineResult(respond(`review ${game}`, seeded(others), { logs: [logs].flat() }));
}

/** Solves truco for two. A hand with raises takes seconds, and 300 to 400 MB. */
export function solve(game: "truco", given: options.Solving): results.Result<results.SolutionRow> {
  return new EngineResult(respond(`solve ${game}`, given));
}

/** Checks logs against the rules and a fair shuffle, or sheets of figures. Each row is a finding. */
export function check<G extends Game>(
  game: G,
  logs: Input | readonly Input[],
  given: Tables[G] & options.Checking = {},
): results.Findings {
  return new FindingsResult(respond(`check ${game}`, given, { logs: [logs].flat() }));
}

/**
 * Adds a random seed if none is given. An exact count takes no seed, and a part of a run must be
 * given the seed of the whole.
 */
function seeded<T extends options.CommonOptions>(given: T): T {
  const { seed, exact, shard, range, replay } = given as Record<string, unknown>;
  if (isGiven(seed) || exact) return given;
  if (shard || range || replay) {
    throw new SimstatsError("shard, range and replay need the seed of their run", "seed");
  }
  return { ...given, seed: seedOr(seed) };
}
