// A run's progress, its report, and the replay of one of its games.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Block, Headlines } from "simstats/core";
import { localised, TaskError, useAsync, useEngine } from "../engine";
import { Button, save } from "../parts/controls";
import { Blocks, Figure } from "../parts/document";
import { FieldInput, type Form, submitting } from "../parts/fields";
import { change, current, type Setup } from "../store";
import { localeOptions, say } from "../texts";
import type { Question } from "../worker";
import { Precision } from "./precision";
import type { Preset } from "./question";
import type { Run } from "./run";

/** A form that shows one game of the run, move by move. */
function Replay({ question, setup }: { question: Question; setup: Setup }) {
  const engine = useEngine();
  const [which, setWhich] = useState("");
  const transcript = useAsync(
    which && [which, current().language],
    () => engine.run("replay", localised(question), which),
    engine,
  );
  const error = transcript.error && new TaskError(transcript.error.message, "replay");
  const form: Form = { setup, error, onChange: (fields) => change("simulate", fields) };
  return (
    <form id="replay" onSubmit={submitting(() => setWhich(setup.replay?.trim() || "1"))}>
      <h3>{say("replayTitle")}</h3>
      <div class="fields">
        <FieldInput field={{ name: "replay", example: "1" }} form={form} />
        <Button type="submit" text={transcript.isWorking ? "working" : "replay"} />
      </div>
      <div id="transcript" aria-live="polite">
        {transcript.value && <Blocks blocks={transcript.value.blocks} />}
      </div>
    </form>
  );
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
  setup: Setup;
  /** Whether the setup has changed since the run. */
  isStale: boolean;
}

export function RunResult({ run, preset, setup, isStale }: Props) {
  const engine = useEngine();
  const element = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(preset?.figure ?? 0);
  const report = useAsync(!run.isPlaying && run.csv && current().language, () =>
    engine.run("report", run.csv, localeOptions()),
  );
  const headlines = report.last?.headlines ?? run.history.at(-1);
  const [title, ...lines] = headlines?.heading ?? [say("working")];
  const isStarted = !!headlines;
  useEffect(() => {
    if (isStarted) element.current?.scrollIntoView({ block: "start" });
  }, [isStarted]);
  const saveWithCommas = async (): Promise<void> =>
    save("simstats.csv", (await engine.run("merge", [run.csv], { decimalComma: true })).csv);
  return (
    <div id="result" ref={element} class="sheet" aria-busy={run.isPlaying || report.isWorking}>
      {isStale && <p class="warning">{say("oldResult")}</p>}
      {preset && <p class="verdict">{say(preset.name)}</p>}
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
      <div id="heading" class="note">
        {[...lines, ...run.notes].map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      {!run.isPlaying && run.played < run.planned && <p class="warning">{say("stopped")}</p>}
      {report.last && (
        <Blocks blocks={bodyOf(report.last.documents[0].blocks, report.last.headlines)} />
      )}
      {headlines && <Precision run={run} chosen={chosen} headlines={headlines} />}
      {report.last && (
        <>
          {!run.question.strategies && <Replay question={run.question} setup={setup} />}
          <div class="row">
            <Button id="save" text="save" onClick={() => save("simstats.csv", run.csv)} />
            <Button id="save-comma" text="saveComma" onClick={saveWithCommas} />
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
