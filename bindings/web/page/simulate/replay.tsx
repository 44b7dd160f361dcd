// The replay of one game of a run, drawn on the table and told in words.

import { useEffect, useState } from "preact/hooks";
import type { Scene } from "simstats/table";
import { localised, TaskError, useAsync, useEngine } from "../engine";
import { Button } from "../parts/controls";
import { Blocks } from "../parts/document";
import { FieldInput, type Form, submitting } from "../parts/fields";
import { current, type Setup } from "../store";
import { Hand } from "../table/choices";
import { Felt } from "../table/felt";
import { placesOf } from "../table/places";
import { explanation, outcome } from "../table/words";
import { say } from "../texts";
import type { Run } from "./run";

const STEP_MILLISECONDS = 900;

/** The scenes of a game as seat 1 saw it. They play by themselves until the user moves the slider. */
function Film({ scenes, setup }: { scenes: Scene[]; setup: Setup }) {
  const [at, setAt] = useState(0);
  const [isPlaying, setPlaying] = useState(!matchMedia("(prefers-reduced-motion)").matches);
  const last = scenes.length - 1;
  useEffect(() => {
    const timer = setTimeout(() => isPlaying && setAt(Math.min(at + 1, last)), STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [at, isPlaying]);
  const show = (index: number): void => {
    setPlaying(false);
    setAt(index);
  };
  const scene = scenes[at];
  const places = placesOf(scene, setup);
  const still = { draft: {}, setDraft() {}, choose() {} };
  const result = scene.finish && `${outcome(scene)} ${explanation(scene, places, setup)}`;
  return (
    <div class="replay">
      <Felt scene={scene} places={places} setup={setup} />
      <Hand scene={scene} places={places} {...still} />
      <div class="row">
        <Button text="earlier" disabled={at === 0} onClick={() => show(at - 1)} />
        <input
          type="range"
          aria-label={say("replayTitle")}
          max={last}
          value={at}
          onInput={(event) => show(event.currentTarget.valueAsNumber)}
        />
        <Button text="later" disabled={at === last} onClick={() => show(at + 1)} />
      </div>
      <p class="note">{result || [say("fromSeatOne"), scene.score?.join(" × ")].join(" ")}</p>
    </div>
  );
}

export function Replay({ run, setup }: { run: Run; setup: Setup }) {
  const engine = useEngine();
  const [typed, setTyped] = useState<Setup>({});
  const [which, setWhich] = useState("");
  const replay = useAsync(
    which && [which, current().language],
    () => engine.run("replay", localised(run.question), which),
    engine,
  );
  const error = replay.error && new TaskError(replay.error.message, "replay");
  const form: Form = { setup: typed, error, onChange: setTyped };
  const { scenes, document } = replay.value ?? {};
  return (
    <form id="replay" onSubmit={submitting(() => setWhich(typed.replay?.trim() || "1"))}>
      <h3>{say("replayTitle")}</h3>
      <div class="fields">
        <FieldInput field={{ name: "replay", example: "1", isNumber: true }} form={form} />
        <Button type="submit" text={replay.isWorking ? "working" : "replay"} />
      </div>
      {document && Number(which) > run.played && <p class="warning">{say("beyondRun")}</p>}
      {!!scenes?.length && <Film key={which} scenes={scenes} setup={setup} />}
      <div id="transcript">{document && <Blocks blocks={document.blocks} />}</div>
    </form>
  );
}
