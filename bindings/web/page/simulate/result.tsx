// A run's progress, its report, and the replay of one of its games.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Block, Headlines } from "simstats/core";
import { useAnswer, useEngine } from "../engine";
import { save } from "../parts/controls";
import { Blocks, Figure } from "../parts/document";
import { FieldInput, type Form } from "../parts/fields";
import { change, current, type Setup } from "../store";
import { say, wording } from "../texts";
import type { Question } from "../worker";
import { Sureness } from "./precision";
import { type Ready, worded } from "./question";
import type { Run } from "./run";

function Replay({ question, setup }: { question: Question; setup: Setup }): JSX.Element {
  const teller = useEngine();
  const [which, setWhich] = useState("");
  const story = useAnswer(
    which && [which, current().language],
    () => teller.do("replay", worded(question, wording()), which),
    teller,
  );
  const problem = story.problem && { ...story.problem, field: "replay" };
  const form: Form = { setup, problem, onChange: (fields) => change("simulate", fields) };
  return (
    <form
      id="replay"
      onSubmit={(event) => {
        event.preventDefault();
        setWhich(setup.replay?.trim() || "1");
      }}
    >
      <h3>{say("replayTitle")}</h3>
      <div class="fields">
        <FieldInput field={{ name: "replay", example: "1" }} form={form} />
        <button type="submit">{say(story.isWorking ? "working" : "replay")}</button>
      </div>
      <div id="story" aria-live="polite">
        {story.value && <Blocks blocks={story.value.blocks} />}
      </div>
    </form>
  );
}

/** The report, without what already stands above it. */
function rest(blocks: Block[], { heading, figures }: Headlines): Block[] {
  const isShown = (block: Block): boolean =>
    block.kind === "command" || (block.kind === "headlines" && figures.length > 0);
  return blocks.slice(heading.length).filter((block) => !isShown(block));
}

interface Props {
  run: Run;
  ready?: Ready;
  setup: Setup;
  isOld: boolean;
}

export function RunResult({ run, ready, setup, isOld }: Props): JSX.Element {
  const reporter = useEngine();
  const element = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(ready?.figure ?? 0);
  const report = useAnswer(!run.isPlaying && run.csv && current().language, () =>
    reporter.do("report", run.csv, wording()),
  );
  const headlines = report.last?.headlines ?? run.history.at(-1);
  const [title, ...lines] = headlines?.heading ?? [say("working")];
  const isStarted = !!headlines;
  useEffect(() => {
    if (isStarted) element.current?.scrollIntoView({ block: "start" });
  }, [isStarted]);
  const saveWithCommas = async (): Promise<void> =>
    save("simstats.csv", (await reporter.do("merge", [run.csv], { decimalComma: true })).csv);
  return (
    <div id="result" ref={element} class="sheet" aria-busy={run.isPlaying || report.isWorking}>
      {isOld && <p class="warning">{say("oldResult")}</p>}
      {ready && <p class="verdict">{say(ready.name)}</p>}
      <h2>{title}</h2>
      {run.isPlaying && (
        <div class="row">
          <progress value={run.played} max={run.planned} aria-label={say("progress")} />
          <button type="button" id="stop" onClick={() => run.stop()}>
            {say("stop")}
          </button>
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
        <Blocks blocks={rest(report.last.documents[0].blocks, report.last.headlines)} />
      )}
      {headlines && <Sureness run={run} chosen={chosen} headlines={headlines} />}
      {report.last && (
        <>
          {!run.question.strategies && <Replay question={run.question} setup={setup} />}
          <div class="row">
            <button type="button" id="save" onClick={() => save("simstats.csv", run.csv)}>
              {say("save")}
            </button>
            <button type="button" id="save-comma" onClick={saveWithCommas}>
              {say("saveComma")}
            </button>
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
