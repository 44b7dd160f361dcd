// A run's progress, its answer in a sentence, and its report.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Block, Headlines } from "simstats/core";
import { useAsync, useEngine } from "../engine";
import { Button, save } from "../parts/controls";
import { Blocks, Figure } from "../parts/document";
import { current, type Setup, startOver } from "../store";
import { localeOptions, say } from "../texts";
import { Precision } from "./precision";
import type { Preset } from "./question";
import { Replay } from "./replay";
import type { Run } from "./run";

/** The answer in a sentence: a preset's own, or the `chosen` figure, or the first chart's range. */
function answerOf(blocks: Block[], { figures }: Headlines, chosen: number, preset?: Preset) {
  const [chart] = blocks.flatMap((block) => (block.kind === "charts" ? block.charts : []));
  const bars = chart?.series[0].values ?? [];
  if (preset) {
    const [a, b] = preset.figures.map(
      (at) => (figures.length > 0 ? figures : bars)[at]?.text ?? "",
    );
    return a && say(preset.answer, { a, b });
  }
  if (figures[chosen]) return say("sayFigure", { ...figures[chosen], rough: "" });
  const sure = bars.flatMap((it, at) =>
    it?.rough === false ? { ...it, of: chart.categories[at] } : [],
  );
  const [low, high] = [0, -1].map((at) => sure.sort((a, b) => a.estimate - b.estimate).at(at));
  if (!low || !high || chart.series.length > 1) return;
  const ends = { low: low.text, lowOf: low.of, high: high.text, highOf: high.of };
  return say("sayRange", { title: chart.title, axis: chart.axes[0], ...ends });
}

/** A report's blocks, without the heading, headline figures and command that are shown apart. */
function bodyOf(blocks: Block[], { heading, figures }: Headlines): Block[] {
  const isShown = (block: Block): boolean =>
    block.kind === "command" || (block.kind === "headlines" && figures.length > 0);
  return blocks.slice(heading.length).filter((block) => !isShown(block));
}

interface Props {
  run: Run;
  preset?: Preset;
  /** The setup that was played. */
  setup: Setup;
  /** Whether the form has changed since the run. */
  isStale: boolean;
}

export function RunResult({ run, preset, setup, isStale }: Props) {
  const engine = useEngine();
  const element = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(preset?.figures[0] ?? 0);
  const report = useAsync(!run.isPlaying && run.csv && current().language, () =>
    engine.run("report", run.csv, localeOptions()),
  );
  const headlines = report.last?.headlines ?? run.history.at(-1);
  const [title, ...lines] = headlines?.heading ?? [say("working")];
  const blocks = report.last?.documents[0].blocks ?? [];
  const answer = headlines && answerOf(blocks, headlines, chosen, preset);
  const isStarted = !!headlines;
  useEffect(() => {
    if (isStarted) element.current?.scrollIntoView({ block: "start" });
  }, [isStarted]);
  const saveWithCommas = async (): Promise<void> =>
    save("simstats.csv", (await engine.run("merge", [run.csv], { decimalComma: true })).csv);
  return (
    <div id="result" ref={element} class="sheet" aria-busy={run.isPlaying || report.isWorking}>
      {isStale && <p class="warning">{say("oldResult")}</p>}
      {preset && <p class="note">{say(preset.name)}</p>}
      <p id="answer">{answer}</p>
      <h2>{title}</h2>
      {run.isPlaying && (
        <div class="row">
          <progress value={run.played} max={run.planned} aria-label={say("progress")} />
          <Button id="stop" text="stop" onClick={() => run.stop()} />
        </div>
      )}
      <div class="figures">
        {headlines?.figures.map((figure, index) => (
          <button
            type="button"
            key={figure.title}
            aria-pressed={index === chosen}
            onClick={() => setChosen(index)}
          >
            <Figure title={figure.title} value={figure} />
          </button>
        ))}
      </div>
      {headlines && <Precision run={run} chosen={chosen} headlines={headlines} />}
      <div id="heading" class="note">
        {[...lines, ...run.notes].map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      {!run.isPlaying && run.played < run.planned && <p class="warning">{say("stopped")}</p>}
      {report.last && <Blocks blocks={bodyOf(blocks, report.last.headlines)} />}
      {report.last && (
        <>
          {!run.question.strategies && <Replay run={run} setup={setup} />}
          <div class="row">
            <Button id="save" text="save" onClick={() => save("simstats.csv", run.csv)} />
            <Button id="save-comma" text="saveComma" onClick={saveWithCommas} />
            {preset && (
              <Button id="adopt" text="adopt" onClick={() => startOver("simulate", setup)} />
            )}
          </div>
          {run.played === run.planned && (
            <details>
              <summary>{say("sameCommand")}</summary>
              <code id="command">{headlines?.command}</code>
            </details>
          )}
        </>
      )}
    </div>
  );
}
