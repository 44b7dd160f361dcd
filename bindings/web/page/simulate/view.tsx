// The view "Simulate".

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Problem, problemOf } from "../engine";
import { Licences } from "../parts/controls";
import { change, current, freshSeed, type Setup, startOver, useRedraw } from "../store";
import { say } from "../texts";
import { RunForm } from "./form";
import { questionOf, READY_QUESTIONS, type Ready } from "./question";
import { RunResult } from "./result";
import { Run } from "./run";

function keyOf(setup: Setup): string {
  return JSON.stringify(questionOf(setup));
}

export function SimulateView({ setup, isShown }: { setup: Setup; isShown: boolean }): JSX.Element {
  const redraw = useRedraw();
  const [played, setPlayed] = useState<{ run: Run; key: string; number: number; ready?: Ready }>();
  const [failure, setFailure] = useState<{ problem: Problem; key: string }>();
  const runs = useRef(0);

  const play = (asked: Setup, ready?: Ready): void => {
    // The seed goes into the address, so that a link plays the same games.
    const seeded = { ...asked, seed: asked.seed?.trim() || freshSeed() };
    startOver("simulate", seeded);
    played?.run.stop();
    const run = new Run(questionOf(seeded), redraw);
    const key = keyOf(seeded);
    setFailure(undefined);
    setPlayed({ run, key, number: runs.current++, ready });
    run
      .play()
      .catch((error) => setFailure({ problem: problemOf(error), key: key + current().language }));
  };

  const problem = failure?.key === keyOf(setup) + current().language ? failure.problem : undefined;
  return (
    <section id="simulate" class="page" hidden={!isShown}>
      <div>
        <div class="sheet">
          <h2>{say("questions")}</h2>
          <div class="questions">
            {READY_QUESTIONS.map((ready) => (
              <button
                type="button"
                key={ready.name}
                id={ready.name}
                onClick={() => play(ready.setup, ready)}
              >
                {say(ready.name)}
              </button>
            ))}
          </div>
        </div>
        <RunForm
          form={{ setup, problem, onChange: (fields) => change("simulate", fields) }}
          onPlay={() => play(setup)}
        />
      </div>
      {played && (played.run.isPlaying || played.run.csv) && (
        <RunResult
          key={played.number}
          run={played.run}
          ready={played.ready}
          setup={setup}
          isOld={played.key !== keyOf(setup)}
        />
      )}
      <Licences />
    </section>
  );
}
