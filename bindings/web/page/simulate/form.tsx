// The form of a run.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer, useEngine } from "../engine/answer";
import {
  about,
  elsewhere,
  type Form,
  Input,
  Inputs,
  Message,
  RulesForm,
  ScoreInput,
  Switch,
} from "../parts/fields";
import { gameOf, rulesOf } from "../parts/rules";
import { current, startOver, usualSetup } from "../store";
import { label, say, wording } from "../texts";
import { Condition, Split } from "./conditions";
import { GivenPieces } from "./given";
import { comparedOf, GAMES, SEED, STRATEGIES, strategiesOf, tableOf, worded } from "./question";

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
        <Input field={SEED} form={form} />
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
        {isComparison ? <Compared form={form} /> : <Inputs fields={seats} form={form} />}
        <Input field={GAMES} form={form} />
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
