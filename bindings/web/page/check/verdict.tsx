// What a check has found.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Setup } from "../address";
import type { Tasks } from "../engine/tasks";
import { Blocks } from "../parts/document";
import { save } from "../parts/save";
import { change } from "../store";
import { label, say } from "../texts";

function fieldsOf(hint: Record<string, string | null>): Setup {
  return Object.fromEntries(Object.entries(hint).map(([name, value]) => [name, value ?? "yes"]));
}

function described(fields: Setup): string {
  const one = ([name, value]: string[]): string => `“${label(`--${name}`)}: ${label(value)}”`;
  return Object.entries(fields).map(one).join(", ");
}

/** It has no findings while the check is under way. */
export function Verdict(props: {
  name: string;
  findings?: ReturnType<Tasks["check"]>;
}): JSX.Element {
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
