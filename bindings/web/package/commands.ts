// The program's commands as functions. Each works on the calling thread, so give a long one a worker.

import { Answer, FindingsAnswer, ReportAnswer, respond } from "./answers.js";
import { isGiven, parsed, SimstatsError, seedOr } from "./engine.js";
import type * as options from "./options.js";
import type { Extras, Game, Input, Tables } from "./options.js";
import type * as results from "./results.js";

/** Plays a run, of a million games unless `games` says otherwise. */
export function simulate<G extends Game>(
  game: G,
  asked: Tables[G] & options.Simulation & Extras[G]["simulate"] = {},
): results.Report {
  return new ReportAnswer(respond(game, seeded(asked)));
}

/** Ranks strategies, playing each deal from both sides. */
export function compare<G extends Game>(
  game: G,
  strategies: readonly string[],
  asked: Tables[G] & options.Comparison = {},
): results.Report {
  return new ReportAnswer(respond(`compare ${game}`, seeded({ ...asked, strategies })));
}

/** Joins the shards or ranges of a run, which are reports or their CSV. */
export function merge(
  reports: readonly (results.Report | Input)[],
  asked: options.Merging = {},
): results.Report {
  const files = reports.map((report) => (report instanceof ReportAnswer ? report.csv : report));
  return new ReportAnswer(respond("merge", asked, { reports: files as Input[] }));
}

/** Says what to play with `hand`, after all the `moves` so far. */
export function advise<G extends Game>(
  game: G,
  asked: Tables[G] & options.Position & Extras[G]["position"] & { hand: options.Pieces },
): results.Advice {
  const answer = new Answer<results.AdviceRow>(respond(`advise ${game}`, seeded(asked)));
  const counsel = parsed<results.Counsel>(answer.data("advice"));
  return Object.assign(answer, counsel, { best: counsel.options[0] });
}

/** Judges each choice of a seat in one game, or those in `logs`. */
export function review<G extends Game>(
  game: G,
  asked: Tables[G] & options.Position & Extras[G]["position"] & { logs?: Input | readonly Input[] },
): results.Result<results.ReviewRow> {
  const { logs = [], ...others } = asked;
  return new Answer(respond(`review ${game}`, seeded(others), { logs: [logs].flat() }));
}

/** Finds perfect play for two. A hand with raises takes seconds, and 300 to 400 MB. */
export function solve(game: "truco", asked: options.Solving): results.Result<results.SolutionRow> {
  return new Answer(respond(`solve ${game}`, asked));
}

/** Holds logs to the rules, and to a fair shuffle. Its rows are the findings. */
export function check<G extends Game>(
  game: G,
  logs: Input | readonly Input[],
  asked: Tables[G] & options.Checking = {},
): results.Findings {
  return new FindingsAnswer(respond(`check ${game}`, asked, { logs: [logs].flat() }));
}

/** A part of a run needs the seed of the whole, and an exact count takes none. */
function seeded<T extends options.Wording>(asked: T): T {
  const { seed, exact, shard, range, replay } = asked as Record<string, unknown>;
  if (isGiven(seed) || exact) return asked;
  if (shard || range || replay) {
    throw new SimstatsError("shard, range and replay need the seed of their run", "seed");
  }
  return { ...asked, seed: seedOr(seed) };
}
