// The "Simulate" view: the preset questions, the form, and the result of the last run.

import { useState } from "preact/hooks";
import { type TaskError, toTaskError } from "../engine";
import { Button } from "../parts/controls";
import { change, current, randomSeed, type Setup, startOver, useRedraw } from "../store";
import { say } from "../texts";
import { RunForm } from "./form";
import { PRESETS, type Preset, questionOf } from "./question";
import { RunResult } from "./result";
import { Run } from "./run";

function keyOf(setup: Setup): string {
  return JSON.stringify(questionOf(setup));
}

export function SimulateView({ setup, isShown }: { setup: Setup; isShown: boolean }) {
  const redraw = useRedraw();
  const [played, setPlayed] = useState<{ run: Run; setup: Setup; id: number; preset?: Preset }>();
  const [failure, setFailure] = useState<{ error: TaskError; key: string }>();

  const play = (asked: Setup, preset?: Preset): void => {
    // A seed that the page drew goes into the address, so that a link plays the same games. Playing
    // again draws another.
    const keepsSeed = asked.seed?.trim() && !(asked.drawn && played);
    const seeded = keepsSeed ? asked : { ...asked, seed: randomSeed(), drawn: "yes" };
    if (!preset) startOver("simulate", seeded);
    played?.run.stop();
    const run = new Run(questionOf(seeded), redraw);
    const key = keyOf(preset ? setup : seeded) + current().language;
    setFailure(undefined);
    setPlayed({ run, setup: seeded, id: (played?.id ?? 0) + 1, preset });
    run.play().catch((error) => setFailure({ error: toTaskError(error), key }));
  };

  const error = failure?.key === keyOf(setup) + current().language ? failure.error : undefined;
  const onChange = (fields: Setup): void =>
    change("simulate", "seed" in fields ? { ...fields, drawn: "" } : fields);
  return (
    <section id="simulate" class="page" hidden={!isShown}>
      <div>
        <div class="sheet">
          <h2>{say("questions")}</h2>
          <div class="questions">
            {PRESETS.map((preset) => (
              <Button
                key={preset.name}
                id={preset.name}
                text={preset.name}
                onClick={() => play(preset.setup, preset)}
              />
            ))}
          </div>
        </div>
        <RunForm form={{ setup, error, onChange }} onPlay={() => play(setup)} />
      </div>
      {played && (played.run.isPlaying || played.run.csv) && (
        <RunResult
          key={played.id}
          run={played.run}
          preset={played.preset}
          setup={played.setup}
          isStale={!played.preset && keyOf(played.setup) !== keyOf(setup)}
        />
      )}
    </section>
  );
}
