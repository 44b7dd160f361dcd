// The bar above the table: the rules and their dialog, the score, Undo, and Start again.

import { useState } from "preact/hooks";
import type { Scene } from "simstats/table";
import { type ButtonProps, Dialog, Licences } from "../parts/controls";
import {
  ErrorMessage,
  errorOutside,
  FieldInput,
  type Form,
  RulesForm,
  ScoreInput,
} from "../parts/fields";
import { gameOf, isMatch, rulesOf } from "../rules";
import { change, type Setup, startOver } from "../store";
import { label, say } from "../texts";
import type { TableMode, TableState } from "./state";

interface Props {
  view: TableMode;
  setup: Setup;
  table: TableState;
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

function Rules({ view, setup, table }: Props) {
  const onChange = (fields: Setup): void => {
    const isSingle = fields.match === "no" && { score: "" };
    startOver(view, { ...setup, ...fields, ...isSingle, taps: "", seat: "" });
  };
  const form: Form = { setup, error: table.error, onChange };
  const hasScore = !!setup.score || isMatch(setup);
  const names = [...rulesOf(setup).map((field) => field.name), ...(hasScore ? ["score"] : [])];
  return (
    <>
      <RulesForm view={view} form={form}>
        {hasScore && <ScoreInput form={form} />}
        <FieldInput
          field={{ name: "turn", options: ["right", "left"] }}
          form={{ setup, onChange: (fields) => change(view, fields) }}
        />
      </RulesForm>
      <ErrorMessage error={errorOutside(names, form)} />
      <p class="note">{say("rulesRestart")}</p>
      <Licences />
    </>
  );
}

function Tool({ icon, ...attributes }: ButtonProps & { icon: keyof typeof ICONS }) {
  return (
    <button type="button" id={icon} class="tool" title={say(icon)} {...attributes}>
      <svg viewBox="0 0 24 24" role="img" aria-label={say(icon)}>
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

export function Toolbar(props: Props) {
  const { setup, table } = props;
  const [showsRules, setShowsRules] = useState(false);
  const [own, other] = table.scene?.score ?? [];
  const target = table.scene?.target;
  return (
    <div class="toolbar">
      <button type="button" id="rules" title={say("rules")} onClick={() => setShowsRules(true)}>
        {title(setup, table.scene)}
      </button>
      {own !== undefined && other !== undefined && target && (
        <span id="score" role="img" aria-label={say("scoreTo", { own, other, target })}>
          <small>{say("us")}</small> {own} × {other} <small>{say("them")}</small>
        </span>
      )}
      <Tool icon="undo" disabled={!table.canUndo} onClick={table.undo} />
      <Tool icon="restart" onClick={table.restart} />
      {showsRules && (
        <Dialog title={say("rules")} onClose={() => setShowsRules(false)}>
          <Rules {...props} />
        </Dialog>
      )}
    </div>
  );
}
