// The form of the "Simulate" view: rules, strategies, a given hand, conditions and groups.

import { useState } from "preact/hooks";
import type { Fact } from "simstats/core";
import { localised, useAsync, useEngine } from "../engine";
import { Button, Dialog } from "../parts/controls";
import {
  ErrorMessage,
  errorAt,
  errorOutside,
  FieldInput,
  FieldInputs,
  type Form,
  RulesForm,
  ScoreInput,
  Select,
  Switch,
  submitting,
} from "../parts/fields";
import { Piece, PieceGrid } from "../parts/pieces";
import { gameOf, isMatch, rulesOf } from "../rules";
import { current } from "../store";
import { label, say } from "../texts";
import { comparedOf, GAMES, SEED, STRATEGIES, strategiesOf, tableOf } from "./question";

const RELATIONS: Record<string, string> = { "=": "=", "!=": "≠", ">=": "≥", "<=": "≤" };

interface FactProps {
  /** The facts that the engine lists for the current rules. */
  facts: Fact[];
  form: Form;
}

function titleOf(facts: Fact[], name: string): string {
  return facts.find((fact) => fact.name === name)?.title ?? name;
}

/** The choice of up to two facts by which the report groups its games. */
function GroupBy({ facts, form }: FactProps) {
  const by = (form.setup.by ?? "").split(",").map((name) => name.trim());
  const set = (names: string[]): void => form.onChange({ by: names.filter(Boolean).join(",") });
  const select = (level: number, name: string, title: string) => (
    <Select
      name={name}
      title={title}
      value={by[level] ?? ""}
      options={["", ...facts.map((fact) => fact.name)]}
      textOf={(fact) => (fact ? titleOf(facts, fact) : say("nothing"))}
      onChange={(fact) => set([by[0], by[1]].with(level, fact))}
    />
  );
  return (
    <div class="field wide" data-field="by">
      {select(0, "by", label("--by"))}
      {by[0] && select(1, "then-by", say("thenBy"))}
      <ErrorMessage error={errorAt("by", form)} />
    </div>
  );
}

/** The field `where`, which can be typed, or built clause by clause from lists. */
function Condition({ facts, form }: FactProps) {
  const [chosen, setChosen] = useState({ name: "", relation: "=", word: "" });
  const fact = facts.find(({ name }) => name === chosen.name) ?? facts.at(0);
  const relations = Object.keys(RELATIONS).slice(0, fact?.ordered ? undefined : 2);
  const relation = relations.includes(chosen.relation) ? chosen.relation : "=";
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
            options={facts.map(({ name }) => name)}
            textOf={(name) => titleOf(facts, name)}
            onChange={(name) => setChosen({ ...chosen, name })}
          />
          <Select
            name="relation"
            title={say("relation")}
            value={relation}
            options={relations}
            textOf={(sign) => RELATIONS[sign]}
            onChange={(relation) => setChosen({ ...chosen, relation })}
          />
          <Select
            name="value"
            title={say("value")}
            value={value.word}
            options={fact.values.map(({ word }) => word)}
            textOf={(word) => fact.values.find((it) => it.word === word)?.label ?? word}
            onChange={(word) => setChosen({ ...chosen, word })}
          />
          <Button id="add-condition" text="addCondition" onClick={add} />
        </div>
      )}
    </div>
  );
}

interface PiecesProps {
  name: "hand" | "vira";
  pieces: string[];
  form: Form;
}

/** A field of pieces, which are picked from the whole set in a dialog. */
function GivenPieces({ name, pieces, form }: PiecesProps) {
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
        <Button name={name} disabled={!pieces.length} text="choose" onClick={() => setOpen(true)} />
        {given.length > 0 && <Button class="quiet" text="clear" onClick={() => set([])} />}
      </div>
      <ErrorMessage error={errorAt(name, form)} />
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

/** A checkbox for each strategy that a comparison can include. */
function Compared({ form }: { form: Form }) {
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
      <p class="note">{say("comparedInPairs")}</p>
      <ErrorMessage error={errorAt("strategies", form)} />
    </fieldset>
  );
}

/** The folded part of the form: groups, conditions, a given hand, the score and the seed. */
function MoreOptions({ form }: { form: Form }) {
  const { setup } = form;
  const isAsked = ["hand", "vira", "where", "by", "score"].some((name) => setup[name]);
  const [wasOpened, setOpened] = useState(false);
  const engine = useEngine();
  const table = tableOf(setup);
  const isListed = current().view === "simulate" && (wasOpened || isAsked);
  const lists = useAsync(isListed && [table, current().language], async (goOn) => {
    const facts = await engine.run("facts", localised(table));
    goOn();
    const deck = { game: table.game, options: { deck: table.game === "truco" && setup.deck } };
    return { facts, pieces: (await engine.run("scene", deck, [])).pieces };
  });
  // A seed that the page drew is only hinted at, since the next run will not use it.
  const unseeded = { ...form, setup: { ...setup, seed: "" } };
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
            <GroupBy facts={facts} form={form} />
            <Condition facts={facts} form={form} />
            <GivenPieces name="hand" pieces={pieces} form={form} />
            {table.game === "truco" && <GivenPieces name="vira" pieces={pieces} form={form} />}
          </>
        )}
        {isMatch(setup) && <ScoreInput form={form} />}
        <FieldInput field={{ ...SEED, example: setup.seed }} form={setup.drawn ? unseeded : form} />
        <p class="note wide">{say("seedHint")}</p>
      </div>
    </details>
  );
}

export function RunForm({ form, onPlay }: { form: Form; onPlay(): void }) {
  const { setup } = form;
  const isComparison = setup.mode === "compare";
  const lacksRival = isComparison && comparedOf(setup).length < 2;
  const strategies = strategiesOf(setup);
  const seats = [
    { name: "strategy", options: strategies },
    { name: "rival", options: ["same", ...strategies] },
  ];
  const own = isComparison ? ["strategies"] : ["strategy", "hand", "vira", "where", "by"];
  const names = [...rulesOf(setup).map((field) => field.name), ...own, "games", "seed", "score"];
  return (
    <form id="run" class="sheet" onSubmit={submitting(onPlay)}>
      <h2>{say("ownQuestion")}</h2>
      <RulesForm view="simulate" form={form} />
      <Switch
        name="mode"
        title={label("--mode")}
        options={["odds", "compare"]}
        value={isComparison ? "compare" : "odds"}
        onChange={(mode) => form.onChange({ mode })}
      />
      <div class="fields">
        {isComparison ? <Compared form={form} /> : <FieldInputs fields={seats} form={form} />}
        <FieldInput field={GAMES} form={form} />
      </div>
      <MoreOptions form={form} />
      <ErrorMessage error={errorOutside(names, form)} />
      <Button type="submit" id="play" class="main" disabled={lacksRival} text="play" />
    </form>
  );
}
