// Form controls. An error is shown beside the field that caused it.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { TaskError } from "../engine";
import { type Field, gameOf, given, rulesOf, scoreOf } from "../rules";
import { chooseGame, type Setup, type View } from "../store";
import { capitalised, label, say } from "../texts";

export interface Form {
  setup: Setup;
  error?: TaskError;
  onChange(fields: Setup): void;
}

/** An error message. It opens the `<details>` that holds it, and scrolls into view. */
export function ErrorMessage({ error }: { error?: TaskError }) {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    element.current?.closest("details")?.setAttribute("open", "");
    element.current?.scrollIntoView({ block: "nearest" });
  }, [error?.message]);
  if (!error) return null;
  return (
    <p ref={element} class="error" role="alert">
      {capitalised(error.message)}
    </p>
  );
}

/** The form's error, if the field `name` caused it. */
export function errorAt(name: string, { error }: Form): TaskError | undefined {
  return error?.field === name ? error : undefined;
}

/** The form's error, unless one of the fields `names` caused it and already shows it. */
export function errorOutside(names: string[], { error }: Form): TaskError | undefined {
  return names.includes(error?.field ?? "") ? undefined : error;
}

/** Wraps a form's submit handler, so that the browser does not navigate. */
export function submitting(submit: () => void) {
  return (event: Event): void => {
    event.preventDefault();
    submit();
  };
}

interface SelectProps {
  name: string;
  title: string;
  value: string;
  options: string[];
  /** The text that is shown for an option. */
  textOf?(option: string): string;
  onChange(value: string): void;
}

/** A drop-down list. A value that is not on offer, as a link may hold, is added to it. */
export function Select({ name, title, value, options, textOf = label, onChange }: SelectProps) {
  return (
    <label>
      <span>{title}</span>
      <select name={name} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {[...new Set([...options, value])].map((option) => (
          <option key={option} value={option}>
            {textOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function FieldInput({ field, form }: { field: Field; form: Form }) {
  const { name, options, example, isNumber } = field;
  const title = label(`--${name}`);
  const value = form.setup[name] || (options?.[0] ?? "");
  const set = (next: string): void => form.onChange({ [name]: next });
  const edit = (event: { currentTarget: HTMLInputElement }): void => set(event.currentTarget.value);
  // The program's own message would list forms that only its command line needs.
  const isNoNumber = isNumber && errorAt(name, form) && !/^\s*[1-9]\d{0,14}\s*$/.test(value);
  const error = isNoNumber ? new TaskError(say("wholeNumber")) : errorAt(name, form);
  return (
    <div class="field" data-field={name}>
      {options ? (
        <Select name={name} title={title} value={value} options={options} onChange={set} />
      ) : (
        <label>
          <span>{title}</span>
          <input
            name={name}
            value={value}
            placeholder={example}
            inputMode={isNumber ? "numeric" : undefined}
            autocomplete="off"
            onInput={edit}
          />
        </label>
      )}
      <ErrorMessage error={error} />
    </div>
  );
}

export function FieldInputs({ fields, form }: { fields: Field[]; form: Form }) {
  return fields.map((field) => <FieldInput key={field.name} field={field} form={form} />);
}

export function ScoreInput({ form }: { form: Form }) {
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
      <ErrorMessage error={errorAt("score", form)} />
    </fieldset>
  );
}

/** A row of radio buttons, for a choice among a few options. */
export function Switch({ name, title, value, options, textOf = label, onChange }: SelectProps) {
  return (
    <fieldset class="switch" aria-label={title}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{textOf(option)}</span>
        </label>
      ))}
    </fieldset>
  );
}

interface RulesProps {
  view: View;
  form: Form;
  /** More fields, which follow the common rules. */
  children?: ComponentChildren;
}

/** The choice of game, its common rules, and its house rules folded away. */
export function RulesForm({ view, form, children }: RulesProps) {
  const fields = rulesOf(form.setup);
  const rare = fields.filter((field) => field.isRare);
  const set = Object.keys(given(form.setup, rare)).map((name) => label(`--${name}`));
  return (
    <>
      <Switch
        name={`${view}-game`}
        title={label("--game")}
        options={["domino", "truco"]}
        value={gameOf(form.setup)}
        onChange={(game) => chooseGame(view, game)}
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
