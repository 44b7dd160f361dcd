// Forms. A message stands beside the field that caused it.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Problem } from "../engine";
import { type Field, gameOf, given, rulesOf, scoreOf } from "../rules";
import type { Setup } from "../store";
import { capitalised, label, say } from "../texts";

export interface Form {
  setup: Setup;
  problem?: Problem;
  onChange(fields: Setup): void;
}

/** It opens whatever it is folded in, and comes into view. */
export function Message({ problem }: { problem?: Problem }): JSX.Element | null {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    element.current?.closest("details")?.setAttribute("open", "");
    element.current?.scrollIntoView({ block: "nearest" });
  }, [problem]);
  if (!problem) return null;
  return (
    <p ref={element} class="error" role="alert">
      {capitalised(problem.message)}
    </p>
  );
}

/** The problem, if it is about that field. */
export function about(name: string, { problem }: Form): Problem | undefined {
  return problem?.field === name ? problem : undefined;
}

/** The problem, unless it stands beside one of the fields of these names. */
export function elsewhere(names: string[], { problem }: Form): Problem | undefined {
  return names.includes(problem?.field ?? "") ? undefined : problem;
}

export function FieldInput({ field, form }: { field: Field; form: Form }): JSX.Element {
  const { name, options, example } = field;
  const value = form.setup[name] ?? "";
  const set = (event: { currentTarget: { value: string } }): void =>
    form.onChange({ [name]: event.currentTarget.value });
  // A link's unknown value stays in sight, and gets the engine's message.
  const offered = options && value && !options.includes(value) ? [...options, value] : options;
  return (
    <div class="field" data-field={name}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control. */}
      <label>
        <span>{label(`--${name}`)}</span>
        {offered ? (
          <select name={name} value={value || offered[0]} onChange={set}>
            {offered.map((option) => (
              <option key={option} value={option}>
                {label(option)}
              </option>
            ))}
          </select>
        ) : (
          <input name={name} value={value} placeholder={example} autocomplete="off" onInput={set} />
        )}
      </label>
      <Message problem={about(name, form)} />
    </div>
  );
}

export function FieldInputs({ fields, form }: { fields: Field[]; form: Form }): JSX.Element {
  return (
    <>
      {fields.map((field) => (
        <FieldInput key={field.name} field={field} form={form} />
      ))}
    </>
  );
}

export function ScoreInput({ form }: { form: Form }): JSX.Element {
  const score = scoreOf(form.setup);
  const set = (side: number, points: string): void => {
    const next = score.with(side, points.replace(/\D/g, ""));
    form.onChange({ score: next.some(Boolean) ? next.join("x") : "" });
  };
  return (
    <fieldset class="field" data-field="score">
      <legend>{label("--score")}</legend>
      <div class="score-input">
        {(["us", "them"] as const).map((side, index) => (
          <input
            key={side}
            name={side}
            aria-label={say(side)}
            placeholder={say(side)}
            inputMode="numeric"
            autocomplete="off"
            value={score[index]}
            onInput={(event) => set(index, event.currentTarget.value)}
          />
        ))}
      </div>
      <Message problem={about("score", form)} />
    </fieldset>
  );
}

interface SwitchProps {
  name: string;
  title: string;
  options: [value: string, label: string][];
  value: string;
  onChange(value: string): void;
}

/** A choice between a few things that are all in sight. */
export function Switch({ name, title, options, value, onChange }: SwitchProps): JSX.Element {
  return (
    <fieldset class="switch" aria-label={title}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}

interface RulesProps {
  /** Sets this form's radio buttons apart from the other views'. */
  id: string;
  form: Form;
  onGame(game: string): void;
  children?: ComponentChildren;
}

export function RulesForm({ id, form, onGame, children }: RulesProps): JSX.Element {
  const fields = rulesOf(form.setup);
  const rare = fields.filter((field) => field.isRare);
  const set = Object.keys(given(form.setup, rare)).map((name) => label(`--${name}`));
  return (
    <>
      <Switch
        name={`${id}-game`}
        title={label("--game")}
        options={["domino", "truco"].map((game) => [game, label(game)])}
        value={gameOf(form.setup)}
        onChange={onGame}
      />
      <div class="fields">
        <FieldInputs fields={fields.filter((field) => !field.isRare)} form={form} />
        {children}
      </div>
      <details class="house-rules">
        <summary>
          {say("moreRules")} <small>{set.join(", ")}</small>
        </summary>
        <div class="fields">
          <FieldInputs fields={rare} form={form} />
        </div>
      </details>
    </>
  );
}
