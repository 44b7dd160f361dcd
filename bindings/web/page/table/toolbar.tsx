// Above the table: its rules, the score, and the way back.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Scene } from "simstats/table";
import { Dialog, Licences } from "../parts/controls";
import { elsewhere, FieldInput, type Form, Message, RulesForm, ScoreInput } from "../parts/fields";
import { gameOf, rulesOf } from "../rules";
import { change, type Setup, startOver, usualSetup } from "../store";
import { label, say } from "../texts";
import type { Sitting, TableName } from "./state";

interface Props {
  view: TableName;
  setup: Setup;
  sitting: Sitting;
}

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-4",
  restart: "M20 12a8 8 0 1 1-2.5-5.8M18 2v5h-5",
};

function title(setup: Setup, scene?: Scene): string {
  const game = label(gameOf(setup));
  if (!scene) return game;
  return `${game} ${scene.teams ? say("inPairs") : say("forPlayers", { players: scene.players })}`;
}

function Rules({ view, setup, sitting }: Props): JSX.Element {
  const onChange = (fields: Setup): void => {
    const isSingle = fields.match === "no" && { score: "" };
    startOver(view, { ...setup, ...fields, ...isSingle, taps: "", seat: "" });
  };
  const form: Form = { setup, problem: sitting.problem, onChange };
  const hasScore = !!setup.score || (!!setup.match && setup.match !== "no");
  const names = [...rulesOf(setup).map((field) => field.name), ...(hasScore ? ["score"] : [])];
  return (
    <>
      <RulesForm id={view} form={form} onGame={(game) => startOver(view, usualSetup(view, game))}>
        {hasScore && <ScoreInput form={form} />}
        <FieldInput
          field={{ name: "turn", options: ["right", "left"] }}
          form={{ setup, onChange: (fields) => change(view, fields) }}
        />
      </RulesForm>
      <Message problem={elsewhere(names, form)} />
      <p class="note">{say("rulesRestart")}</p>
      <Licences />
    </>
  );
}

function Tool(props: {
  name: keyof typeof ICONS;
  disabled?: boolean;
  onClick(): void;
}): JSX.Element {
  const { name, disabled, onClick } = props;
  return (
    <button
      type="button"
      id={name}
      class="tool"
      title={say(name)}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" role="img" aria-label={say(name)}>
        <path d={ICONS[name]} />
      </svg>
    </button>
  );
}

export function Toolbar(props: Props): JSX.Element {
  const { setup, sitting } = props;
  const [showsRules, setShowsRules] = useState(false);
  const [own, other] = sitting.scene?.score ?? [];
  const target = sitting.scene?.target;
  return (
    <div class="toolbar">
      <button type="button" id="rules" title={say("rules")} onClick={() => setShowsRules(true)}>
        {title(setup, sitting.scene)}
      </button>
      {own !== undefined && other !== undefined && target && (
        <span id="score" role="img" aria-label={say("scoreTo", { own, other, target })}>
          <small>{say("us")}</small> {own} × {other} <small>{say("them")}</small>
        </span>
      )}
      <Tool name="undo" disabled={!sitting.canUndo} onClick={sitting.undo} />
      <Tool name="restart" onClick={sitting.restart} />
      {showsRules && (
        <Dialog title={say("rules")} onClose={() => setShowsRules(false)}>
          <Rules {...props} />
        </Dialog>
      )}
    </div>
  );
}
