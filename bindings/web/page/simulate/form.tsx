// The form of the "Simulate" view: rules, strategies, a given hand, conditions and groups.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fact } from "simstats/core";
import { useAnswer, useEngine } from "../engine";
import { Dialog } from "../parts/controls";
import {
  about,
  elsewhere,
  FieldInput,
  FieldInputs,
  type Form,
  Message,
  RulesForm,
  ScoreInput,
  Switch,
} from "../parts/fields";
import { Piece, PieceGrid } from "../parts/pieces";
import { gameOf, rulesOf } from "../rules";
import { current, startOver, usualSetup } from "../store";
import { label, say, wording } from "../texts";
import { comparedOf, GAMES, SEED, STRATEGIES, strategiesOf, tableOf, worded } from "./question";

const RELATIONS = { "=": "=", "!=": "≠", ">=": "≥", "<=": "≤" };

interface FactProps {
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

function Split({ facts, form }: FactProps): JSX.Element {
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
function Condition({ facts, form }: FactProps): JSX.Element {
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
      <FieldInput field={{ name: "where" }} form={form} />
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

interface Props {
  name: "hand" | "vira";
  pieces: string[];
  form: Form;
}

function GivenPieces({ name, pieces, form }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const given = (form.setup[name] ?? "").split(" ").filter(Boolean);
  const set = (words: string[]): void => form.onChange({ [name]: words.join(" ") });
  const toggle = (piece: string): void => {
    if (given.includes(piece)) set(given.filter((other) => other !== piece));
    else set(name === "vira" ? [piece] : [...given, piece]);
  };
  return (
    <fieldset class="field wide" data-field={name}>
      <legend>{label(`--${name}`)}</legend>
      <div class="row given">
        {given.map((word) =>
          pieces.includes(word) ? <Piece key={word} word={word} isUpright /> : word,
        )}
        <button
          type="button"
          name={name}
          disabled={pieces.length === 0}
          onClick={() => setOpen(true)}
        >
          {say("choose")}
        </button>
        {given.length > 0 && (
          <button type="button" class="quiet" onClick={() => set([])}>
            {say("clear")}
          </button>
        )}
      </div>
      <Message problem={about(name, form)} />
      {isOpen && (
        <Dialog title={label(`--${name}`)} onClose={() => setOpen(false)}>
          <PieceGrid
            pieces={pieces}
            button={(piece) => ({
              "aria-pressed": given.includes(piece),
              onClick: () => toggle(piece),
            })}
          />
        </Dialog>
      )}
    </fieldset>
  );
}

function Compared({ form }: { form: Form }): JSX.Element {
  const all = STRATEGIES[gameOf(form.setup)];
  const compared = comparedOf(form.setup);
  const toggle = (name: string): void => {
    const next = all.filter((other) => compared.includes(other) !== (other === name));
    form.onChange({ strategies: next.join(",") || "none" });
  };
  return (
    <fieldset class="field wide ticks">
      <legend>{label("--strategies")}</legend>
      {all.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            name={name}
            checked={compared.includes(name)}
            onChange={() => toggle(name)}
          />
          {label(name)}
        </label>
      ))}
      <Message problem={about("strategies", form)} />
    </fieldset>
  );
}

/** A given hand, conditions, the score and the seed. */
function MoreOptions({ form }: { form: Form }): JSX.Element {
  const { setup } = form;
  const isAsked = ["hand", "vira", "where", "by", "score"].some((name) => setup[name]);
  const [wasOpened, setOpened] = useState(false);
  const lister = useEngine();
  const table = tableOf(setup);
  const isListed = current().view === "simulate" && (wasOpened || isAsked);
  const lists = useAnswer(isListed && [table, current().language], async () => {
    const facts = await lister.do("facts", worded(table, wording()));
    const deck = { game: table.game, options: { deck: table.game === "truco" && setup.deck } };
    return { facts, pieces: (await lister.do("scene", deck, [])).pieces };
  });
  const { facts = [], pieces = [] } = lists.value ?? {};
  return (
    <details
      id="more"
      open={isAsked || wasOpened}
      onToggle={(event) => setOpened(event.currentTarget.open)}
    >
      <summary>{say("moreOptions")}</summary>
      <div class="fields">
        {setup.mode !== "compare" && (
          <>
            <Split facts={facts} form={form} />
            <Condition facts={facts} form={form} />
            <GivenPieces name="hand" pieces={pieces} form={form} />
            {table.game === "truco" && <GivenPieces name="vira" pieces={pieces} form={form} />}
          </>
        )}
        <ScoreInput form={form} />
        <FieldInput field={SEED} form={form} />
        <p class="note wide">{say("seedHint")}</p>
      </div>
    </details>
  );
}

export function RunForm({ form, onPlay }: { form: Form; onPlay(): void }): JSX.Element {
  const { setup } = form;
  const isComparison = setup.mode === "compare";
  const strategies = strategiesOf(setup);
  const seats = [
    { name: "strategy", options: strategies },
    { name: "rival", options: ["same", ...strategies] },
  ];
  const own = isComparison ? ["strategies"] : ["strategy", "hand", "vira", "where", "by"];
  const names = [...rulesOf(setup).map((field) => field.name), ...own, "games", "seed", "score"];
  return (
    <form
      id="run"
      class="sheet"
      onSubmit={(event) => {
        event.preventDefault();
        onPlay();
      }}
    >
      <h2>{say("ownQuestion")}</h2>
      <RulesForm
        id="run"
        form={form}
        onGame={(game) => startOver("simulate", usualSetup("simulate", game))}
      />
      <Switch
        name="mode"
        title={label("--mode")}
        options={["odds", "compare"].map((mode) => [mode, label(mode)])}
        value={isComparison ? "compare" : "odds"}
        onChange={(mode) => form.onChange({ mode })}
      />
      <div class="fields">
        {isComparison ? <Compared form={form} /> : <FieldInputs fields={seats} form={form} />}
        <FieldInput field={GAMES} form={form} />
      </div>
      <MoreOptions form={form} />
      <Message problem={elsewhere(names, form)} />
      <button
        type="submit"
        id="play"
        class="main"
        disabled={isComparison && comparedOf(setup).length < 2}
      >
        {say("play")}
      </button>
    </form>
  );
}
