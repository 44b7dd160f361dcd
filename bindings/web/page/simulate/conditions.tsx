// The fields that pick games by their facts, which the engine lists for the table.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fact } from "simstats/core";
import { about, type Form, Input, Message } from "../parts/fields";
import { label, say } from "../texts";

const RELATIONS = { "=": "=", "!=": "≠", ">=": "≥", "<=": "≤" };

interface Props {
  facts: Fact[];
  form: Form;
}

interface SelectProps {
  name: string;
  title: string;
  value: string;
  options: [value: string, label: string][];
  onChange(value: string): void;
}

function Select({ name, title, value, options, onChange }: SelectProps): JSX.Element {
  const isKnown = options.some(([known]) => known === value);
  return (
    <label>
      <span>{title}</span>
      <select name={name} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {(isKnown ? options : [...options, [value, value]]).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function named(facts: Fact[]): [string, string][] {
  return facts.map((fact) => [fact.name, fact.title]);
}

export function Split({ facts, form }: Props): JSX.Element {
  const by = (form.setup.by ?? "").split(",").map((name) => name.trim());
  const set = (names: string[]): void => form.onChange({ by: names.filter(Boolean).join(",") });
  const options: [string, string][] = [["", say("nothing")], ...named(facts)];
  return (
    <div class="field wide" data-field="by">
      <Select
        name="by"
        title={label("--by")}
        value={by[0]}
        options={options}
        onChange={(name) => set([name, by[1]])}
      />
      {by[0] && (
        <Select
          name="then-by"
          title={say("thenBy")}
          value={by[1] ?? ""}
          options={options}
          onChange={(name) => set([by[0], name])}
        />
      )}
      <Message problem={about("by", form)} />
    </div>
  );
}

/** The condition can be typed, or put together from lists. */
export function Condition({ facts, form }: Props): JSX.Element {
  const [chosen, setChosen] = useState({ name: "", relation: "=", word: "" });
  const fact = facts.find(({ name }) => name === chosen.name) ?? facts.at(0);
  const relations = Object.entries(RELATIONS).slice(0, fact?.ordered ? undefined : 2);
  const [relation] = relations.find(([sign]) => sign === chosen.relation) ?? relations[0];
  const value = fact?.values.find(({ word }) => word === chosen.word) ?? fact?.values[0];
  const add = (): void => {
    const clauses = [form.setup.where?.trim(), `${fact?.name}${relation}${value?.word}`];
    form.onChange({ where: clauses.filter(Boolean).join(" and ") });
  };
  return (
    <div class="wide">
      <Input field={{ name: "where" }} form={form} />
      {fact && value && (
        <div class="condition">
          <Select
            name="fact"
            title={say("fact")}
            value={fact.name}
            options={named(facts)}
            onChange={(name) => setChosen({ ...chosen, name })}
          />
          <Select
            name="relation"
            title={say("relation")}
            value={relation}
            options={relations}
            onChange={(relation) => setChosen({ ...chosen, relation })}
          />
          <Select
            name="value"
            title={say("value")}
            value={value.word}
            options={fact.values.map(({ word, label }) => [word, label])}
            onChange={(word) => setChosen({ ...chosen, word })}
          />
          <button type="button" id="add-condition" onClick={add}>
            {say("addCondition")}
          </button>
        </div>
      )}
    </div>
  );
}
