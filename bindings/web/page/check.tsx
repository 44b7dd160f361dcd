// The "Check" view: a form that takes a log, and the verdict on that log. The check runs again
// whenever the rules or the language change.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Input } from "simstats/core";
import { localised, TaskError, useAsync, useEngine } from "./engine";
import { Button, save } from "./parts/controls";
import { Blocks } from "./parts/document";
import {
  ErrorMessage,
  errorOutside,
  FieldInputs,
  type Form,
  RulesForm,
  Switch,
  submitting,
} from "./parts/fields";
import { type Field, gameOf, given, rulesOf } from "./rules";
import { change, chooseGame, current, type Setup, set } from "./store";
import { label, say } from "./texts";
import type { Tasks } from "./worker";

function fieldsOf(hint: Record<string, string | null>): Setup {
  return Object.fromEntries(Object.entries(hint).map(([name, value]) => [name, value ?? "yes"]));
}

function described(fields: Setup): string {
  const one = ([name, value]: string[]): string => `“${label(`--${name}`)}: ${label(value)}”`;
  return Object.entries(fields).map(one).join(", ");
}

interface VerdictProps {
  name: string;
  findings?: ReturnType<Tasks["check"]>;
  /** The suggested rules that this log is checked with, besides those of the form. */
  applied: Setup;
  apply(fields: Setup): void;
}

/** The verdict on the log `name`. While the check runs, `findings` is absent. */
function Verdict({ name, findings, applied, apply }: VerdictProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "start" }), [findings]);
  const state = findings && (findings.rows.length > 0 ? "found" : "notFound");
  return (
    <div id="verdict" ref={element} class="sheet" aria-live="polite">
      <div class={`banner ${state ?? ""}`}>
        <h2>{say(state ?? "working")}</h2>
        <p>{say("checked", { name })}</p>
        {described(applied) && (
          <p id="applied">{say("checkedWith", { rules: described(applied) })}</p>
        )}
      </div>
      {findings?.hints.map(fieldsOf).map((fields) => (
        <button
          type="button"
          key={described(fields)}
          class="main apply"
          onClick={() => apply({ ...applied, ...fields })}
        >
          {say("applyRule", { rules: described(fields) })}
        </button>
      ))}
      {findings && <Blocks blocks={findings.documents[0].blocks} />}
      {findings && state === "found" && (
        <Button text="save" onClick={() => save("findings.csv", findings.csv)} />
      )}
    </div>
  );
}

/** The size of the largest log. The page holds a whole file in memory, unlike the program. */
const MAX_BYTES = 500 * 2 ** 20;
const EXAMPLES = {
  domino: "hand_1\n6x6 6x1 5x4 4x4 3x0 2x1 0x0\n6x5 5x5 5x2 4x1 3x3 2x0 1x1",
  figures: "name,games,win_1\nA,10000,2514\nB,1000,0.262",
  truco: "vira,hand_1\nAe,6p Kp 3e\n7o,Qc 2e 4p",
};
const SUITS: Field = { name: "suits", options: ["portuguese", "english"] };

/** Reads a file on the main thread, since not every browser lets a worker do so. */
async function read(file: File): Promise<Input> {
  const { name, size } = file;
  if (size > MAX_BYTES) throw new TaskError(say("tooLarge"));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new TaskError(say("fileChanged", { name }));
  });
  return { name, content: new Uint8Array(bytes) };
}

const SOURCES = ["file", "text", "figures"] as const;
type Source = (typeof SOURCES)[number];

interface Props {
  setup: Setup;
  /** What has been typed. */
  text: string;
  isShown: boolean;
}

export function CheckView({ setup, text, isShown }: Props) {
  const engine = useEngine();
  const [source, setSource] = useState<Source>(text ? "text" : "file");
  const [file, setFile] = useState<File>();
  /** The time at which the check was requested, or 0 if the input has changed since. */
  const [askedAt, setAskedAt] = useState(0);

  // A suggested rule belongs to the input that it was suggested for.
  const [suggested, setSuggested] = useState({ askedAt, fields: {} as Setup });
  const applied = suggested.askedAt === askedAt ? suggested.fields : {};

  const game = gameOf(setup);
  const own = game === "truco" ? [SUITS] : [];
  const fields = [...rulesOf(setup), ...own];
  const names = fields.map((field) => field.name);
  const extra = Object.entries(applied).map(([name, value]) => [name, value === "yes" || value]);
  const options = { ...given(setup, fields), ...Object.fromEntries(extra) };
  const hasInput = source === "file" ? !!file : !!text.trim();
  const chosen = source === "file" ? file : undefined;
  const name = chosen?.name ?? say("typed");
  const result = useAsync(
    askedAt && [askedAt, game, options, current().language],
    async () => {
      const log = chosen ? await read(chosen) : { name, content: text };
      return engine.run("check", localised({ game, options }), log);
    },
    engine,
  );
  const onChange = (values: Setup): void => {
    setSuggested({ askedAt, fields: {} });
    change("check", values);
  };
  const form: Form = { setup, error: result.error, onChange };
  // The engine says so if a log is of the other game.
  const other = result.error?.message.match(/simstats check (domino|truco)/)?.[1];
  useEffect(() => {
    if (other) chooseGame("check", other);
  }, [other]);

  const submit = (): void => {
    if (!result.isWorking) setAskedAt(performance.now());
  };
  const chooseFile = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (!input.files?.length) return;
    setFile(input.files[0]);
    setAskedAt(performance.now());
    // Clearing the input lets the user choose the same file again after editing it.
    input.value = "";
  };
  return (
    <section id="check" class="page" hidden={!isShown}>
      <form id="log" class="sheet" onSubmit={submitting(submit)}>
        <h2>{say("checkTitle")}</h2>
        <p class="note">{say("checkHint")}</p>
        <RulesForm view="check" form={form}>
          <FieldInputs fields={own} form={form} />
        </RulesForm>
        <Switch
          name="source"
          title={say("source")}
          options={[...SOURCES]}
          textOf={(option) => say(`source_${option as Source}`)}
          value={source}
          onChange={(next) => {
            setSource(next as Source);
            setAskedAt(0);
          }}
        />
        <p class="note">{say(`hint_${source}`)}</p>
        {source === "file" ? (
          <label class="file">
            <input id="log-file" type="file" onChange={chooseFile} />
            {file?.name ?? say("chooseFile")}
          </label>
        ) : (
          <textarea
            id="log-text"
            rows={6}
            spellcheck={false}
            aria-label={say(`source_${source}`)}
            placeholder={EXAMPLES[source === "figures" ? source : game]}
            value={text}
            onInput={(event) => {
              set({ typed: event.currentTarget.value });
              setAskedAt(0);
            }}
          />
        )}
        <ErrorMessage error={errorOutside(names, form)} />
        <Button type="submit" class="main" disabled={!hasInput} text="check" />
      </form>
      {(result.isWorking || result.value) && (
        <Verdict
          name={name}
          findings={result.value}
          applied={applied}
          apply={(fields) => setSuggested({ askedAt, fields })}
        />
      )}
    </section>
  );
}
