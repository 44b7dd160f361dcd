// One game of a run, move by move.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Setup } from "../address";
import { useAnswer, useEngine } from "../engine/answer";
import type { Question } from "../engine/tasks";
import { Blocks } from "../parts/document";
import { type Form, Input } from "../parts/fields";
import { change, current } from "../store";
import { say, wording } from "../texts";
import { worded } from "./question";

export function Replay({ question, setup }: { question: Question; setup: Setup }): JSX.Element {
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
        <Input field={{ name: "replay", example: "1" }} form={form} />
        <button type="submit">{say(story.isWorking ? "working" : "replay")}</button>
      </div>
      <div id="story" aria-live="polite">
        {story.value && <Blocks blocks={story.value.blocks} />}
      </div>
    </form>
  );
}
