// The view "Simulate".

import { kept } from "./address";
import { convergence, misses, scatter } from "./charts";
import { drawn } from "./document";
import { byId, html, save } from "./dom";
import { Engine } from "./engine";
import { drawFields, type Field, game, reported, tableFields, values } from "./fields";
import type { Fields, Figure, Headlines, Question } from "./messages";
import { Run } from "./run";
import { say } from "./texts";

const STRATEGIES: Record<string, string[]> = {
  domino: ["random", "random-tile", "heaviest", "doubles", "variety", "sharp", "search", "expert"],
  truco: ["dealt", "random", "strongest", "thrifty", "reckless", "sharp", "search", "expert"],
};
const RUN: Field[] = [
  { name: "games", example: "1M" },
  { name: "seed" },
  { name: "score", example: "5x3" },
  { name: "where", example: "won_1=1" },
  { name: "by" },
];
const [SAMPLES, SAMPLE_SIZE, FIRST_CHARTED] = [20, 100, 10];

const [reporter, sampler, teller] = [new Engine(), new Engine(), new Engine()];
const lister = new Engine();
let run: Run | undefined;
let samples: Headlines[] = [];
let chosen = 0;

function question(): Question {
  const own = kept("strategy") || STRATEGIES[game()][0];
  const rival = kept("rival");
  const strategy = !rival || rival === "same" ? [own] : [own, rival];
  const seed = Math.floor(Math.random() * 1e9);
  return { command: game(), fields: { seed, strategy, ...values([...tableFields(), ...RUN]) } };
}

function card(figure: Figure, index: number, precision: string): HTMLElement {
  const button = html(
    "button",
    { type: "button", "aria-pressed": `${index === chosen}` },
    html("span", {}, figure.title),
    html("strong", {}, figure.text),
    html("small", { title: precision }, figure.interval),
  );
  button.onclick = (): void => {
    chosen = index;
    drawFigures();
    byId("figures").querySelectorAll("button")[index].focus();
  };
  return button;
}

function drawFigures(): void {
  const latest = run?.history.at(-1);
  const whole = latest?.figures[chosen];
  if (!run || !latest) return;
  byId("result").hidden = false;
  byId("heading").replaceChildren(...latest.heading.map((line) => html("p", {}, line)));
  byId<HTMLProgressElement>("progress").value = latest.games / latest.planned;
  byId("figures").replaceChildren(
    ...latest.figures.map((figure, index) => card(figure, index, latest.precision)),
  );
  // A run that is split has its figures in the report, and one that keeps few games may lack some.
  byId("charts").hidden = !whole;
  if (!whole) return;
  const charted = run.history.filter(
    ({ games, figures }) => figures[chosen] && games >= Math.min(FIRST_CHARTED, latest.games),
  );
  const points = charted.map((step): [number, Figure] => [step.games, step.figures[chosen]]);
  byId("convergence").replaceChildren(
    html("h3", {}, `${whole.title} · ${latest.precision}`),
    convergence(points, latest.planned),
    html("figcaption", {}, say("convergence")),
  );
  const small = samples.map((sample) => sample.figures[chosen]).filter(Boolean);
  const missed = small.filter((sample) => misses(sample, whole)).length;
  byId("samples").hidden = small.length === 0;
  byId("samples").replaceChildren(
    html("h3", {}, `${say("missed")}: ${missed}/${small.length}`),
    scatter(small, whole),
    html("figcaption", {}, say("samples")),
  );
}

async function report(csv: string, form: "csv" | "html", more: Fields = {}): Promise<string> {
  const fields = { reports: ["report.csv"], partial: true, ...more };
  return (await reporter.call({ command: "merge", fields, inputs: [csv], forms: [form] }))[form];
}

async function conclude({ csv, history, question }: Run): Promise<void> {
  byId<HTMLIFrameElement>("report").srcdoc = await report(csv, "html");
  const { games, planned, command, figures } = history[history.length - 1];
  const told = games < planned || !command ? say("stopped") : command;
  // A line must not break between a flag's two hyphens.
  byId("command").replaceChildren(
    ...told.split(" ").flatMap((word) => [html("span", {}, word), " "]),
  );
  byId("ending").hidden = false;
  // A run that is split has its answer in the report, and no chart for samples.
  if (figures.length === 0) return byId("report").scrollIntoView();
  const fields = { ...question.fields, games: SAMPLES * SAMPLE_SIZE };
  for (let first = 1; first < SAMPLES * SAMPLE_SIZE; first += SAMPLE_SIZE) {
    const range: [number, number] = [first, first + SAMPLE_SIZE - 1];
    const sample = await sampler.call({ ...question, fields, range, forms: ["headlines"] });
    samples.push(sample.headlines);
  }
  drawFigures();
}

function setPlaying(isPlaying: boolean): void {
  byId<HTMLButtonElement>("play").disabled = isPlaying;
  byId<HTMLButtonElement>("stop").disabled = !isPlaying;
}

async function play(): Promise<void> {
  sampler.cancel();
  [samples, chosen] = [[], 0];
  byId("result").hidden = byId("ending").hidden = true;
  byId("story").replaceChildren();
  const current = new Run(question(), drawFigures);
  run = current;
  setPlaying(true);
  await current.play().finally(() => setPlaying(false));
  if (current.csv) await conclude(current);
}

async function replay(): Promise<void> {
  if (!run) return;
  const fields = { ...run.question.fields, replay: kept("replay").trim() || "1", threads: 1 };
  const answer = await teller.call({ ...run.question, fields, forms: ["document"] });
  byId("story").replaceChildren(...drawn(answer.document));
}

export async function listFacts(): Promise<void> {
  if (!byId<HTMLDetailsElement>("facts").open) return;
  const fields = { ...values(tableFields()), where: "help" };
  const answer = await lister.call({ command: game(), fields, forms: ["document"] });
  byId("fact-list").replaceChildren(...drawn(answer.document));
}

export function drawSimulate(): void {
  const strategies = STRATEGIES[game()];
  drawFields("run-fields", [
    { name: "strategy", options: strategies },
    { name: "rival", options: ["same", ...strategies] },
    ...RUN,
  ]);
  drawFields("replay-fields", [{ name: "replay", example: "1" }]);
  const submit = (id: string, work: () => Promise<void>): void => {
    byId(id).onsubmit = (event): void => {
      event.preventDefault();
      reported(id, work);
    };
  };
  byId("facts").ontoggle = (): Promise<void> => reported("run", listFacts);
  submit("run", play);
  submit("replay", replay);
  byId("stop").onclick = (): void => run?.stop();
  byId("save").onclick = (): void => save("simstats.csv", run?.csv ?? "");
  byId("save-comma").onclick = async (): Promise<void> =>
    save("simstats.csv", await report(run?.csv ?? "", "csv", { decimal_comma: true }));
}
