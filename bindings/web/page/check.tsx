// The "Check" view: a form that takes a log, and the verdict on that log. The check runs again
// whenever the rules or the language change.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Input } from "simstats/core";
import { Refused, useAnswer, useEngine } from "./engine";
import { Licences, save } from "./parts/controls";
import { Blocks } from "./parts/document";
import { elsewhere, FieldInputs, type Form, Message, RulesForm, Switch } from "./parts/fields";
import { type Field, gameOf, given, rulesOf } from "./rules";
import { change, current, type Setup, startOver, usualSetup } from "./store";
import { label, say, wording } from "./texts";
import type { Tasks } from "./worker";

function fieldsOf(hint: Record<string, string | null>): Setup {
  return Object.fromEntries(Object.entries(hint).map(([name, value]) => [name, value ?? "yes"]));
}

function described(fields: Setup): string {
  const one = ([name, value]: string[]): string => `“${label(`--${name}`)}: ${label(value)}”`;
  return Object.entries(fields).map(one).join(", ");
}

/** It has no findings while the check is under way. */
function Verdict(props: { name: string; findings?: ReturnType<Tasks["check"]> }): JSX.Element {
  const { name, findings } = props;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "start" }), [findings]);
  const state = findings && (findings.rows.length > 0 ? "found" : "notFound");
  return (
    <div id="verdict" ref={element} class="sheet" aria-live="polite">
      <div class={`banner ${state ?? ""}`}>
        <h2>{say(state ?? "working")}</h2>
        <p>{say("checked", { name })}</p>
      </div>
      {findings?.hints.map(fieldsOf).map((fields) => (
        <button
          type="button"
          key={described(fields)}
          class="main apply"
          onClick={() => change("check", fields)}
        >
          {say("applyRule", { rules: described(fields) })}
        </button>
      ))}
      {findings && <Blocks blocks={findings.documents[0].blocks} />}
      {findings && state === "found" && (
        <button type="button" onClick={() => save("findings.csv", findings.csv)}>
          {say("save")}
        </button>
      )}
    </div>
  );
}

/** A browser holds the whole file in memory, where the program streams it. */
const MOST_BYTES = 500 * 2 ** 20;
const EXAMPLES = {
  domino: "hand_1\n6x6 6x1 5x4 4x4 3x0 2x1 0x0\n6x5 5x5 5x2 4x1 3x3 2x0 1x1",
  truco: "vira,hand_1\nAe,6p Kp 3e\n7o,Qc 2e 4p",
};
const SUITS: Field = { name: "suits", options: ["portuguese", "english"] };

/** A worker cannot read a file in every browser, so its bytes are read here. */
async function read(file: File): Promise<Input> {
  const { name, size } = file;
  if (size > MOST_BYTES) throw new Refused(say("tooLarge"));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused(say("fileChanged", { name }));
  });
  return { name, content: new Uint8Array(bytes) };
}

export function CheckView({ setup, isShown }: { setup: Setup; isShown: boolean }): JSX.Element {
  const checker = useEngine();
  const [source, setSource] = useState("file");
  const [file, setFile] = useState<File>();
  const [text, setText] = useState("");
  /** When the check was asked for, or 0 if the input has changed since. */
  const [askedAt, setAskedAt] = useState(0);

  const game = gameOf(setup);
  const own = game === "truco" ? [SUITS] : [];
  const fields = [...rulesOf(setup), ...own];
  const options = given(setup, fields);
  const chosen = source === "file" ? file : undefined;
  const name = chosen?.name ?? say("typed");
  const answer = useAnswer(
    askedAt && [askedAt, game, options, current().language],
    async () => {
      const log = chosen ? await read(chosen) : { name, content: text };
      return checker.do("check", { game, options: { ...options, ...wording() } }, log);
    },
    checker,
  );
  const form: Form = {
    setup,
    problem: answer.problem,
    onChange: (values) => change("check", values),
  };

  const chooseFile = (input: HTMLInputElement): void => {
    if (!input.files?.length) return;
    setFile(input.files[0]);
    setAskedAt(performance.now());
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
  };
  return (
    <section id="check" class="page" hidden={!isShown}>
      <form
        id="log"
        class="sheet"
        onSubmit={(event) => {
          event.preventDefault();
          if (!answer.isWorking) setAskedAt(performance.now());
        }}
      >
        <h2>{say("checkTitle")}</h2>
        <p class="note">{say("logHint")}</p>
        <RulesForm
          id="check"
          form={form}
          onGame={(name) => startOver("check", usualSetup("check", name))}
        >
          <FieldInputs fields={own} form={form} />
        </RulesForm>
        <Switch
          name="source"
          title={say("source")}
          options={[
            ["file", say("logFile")],
            ["text", say("logText")],
          ]}
          value={source}
          onChange={(next) => {
            setSource(next);
            setAskedAt(0);
          }}
        />
        {source === "file" ? (
          <label class="file">
            <input
              id="log-file"
              type="file"
              onChange={(event) => chooseFile(event.currentTarget)}
            />
            {file?.name ?? say("chooseFile")}
          </label>
        ) : (
          <textarea
            id="log-text"
            rows={6}
            spellcheck={false}
            aria-label={say("logText")}
            placeholder={EXAMPLES[game]}
            value={text}
            onInput={(event) => {
              setText(event.currentTarget.value);
              setAskedAt(0);
            }}
          />
        )}
        <Message
          problem={elsewhere(
            fields.map((field) => field.name),
            form,
          )}
        />
        <button type="submit" class="main" disabled={source === "file" ? !file : !text.trim()}>
          {say("check")}
        </button>
      </form>
      {(answer.isWorking || answer.value) && <Verdict name={name} findings={answer.value} />}
      <Licences />
    </section>
  );
}
