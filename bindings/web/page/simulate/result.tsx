// A run as it plays, and its report.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Block, Headlines } from "simstats/core";
import type { Setup } from "../address";
import { useAnswer, useEngine } from "../engine/answer";
import { Blocks, Figure } from "../parts/document";
import { save } from "../parts/save";
import { current } from "../store";
import { say, wording } from "../texts";
import type { Ready } from "./question";
import { Replay } from "./replay";
import type { Run } from "./run";
import { Sureness } from "./sureness";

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
