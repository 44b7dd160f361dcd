// The bar above the table: the way home, the score, Undo and Redo, and the sheet of rules.

import { useState } from "preact/hooks";
import type { Scene } from "simstats/table";
import { localised, useAsync, useEngine } from "../engine";
import { Button, Dialog, LanguageButton, Tool } from "../parts/controls";
import {
  ErrorMessage,
  errorOutside,
  FieldInput,
  type Form,
  RulesForm,
  ScoreInput,
  Switch,
} from "../parts/fields";
import { gameOf, isMatch, rulesOf } from "../rules";
import { change, current, randomSeed, restorePrevious, type Setup, set, startOver } from "../store";
import { label, say } from "../texts";
import {
  LEVELS,
  type Level,
  levelOf,
  questionOf,
  type TableMode,
  type TableState,
  tapsOf,
  UNSTARTED,
} from "./state";
import { isMatchOver, matchName } from "./words";

interface Props {
  view: TableMode;
  setup: Setup;
  table: TableState;
}

/** What must stay the same for a game to go on under other rules. */
function standing({ taken, score, hand, held, seat, handNumber, finish }: Scene): string {
  return JSON.stringify([taken, score, hand, held, seat, handNumber, finish]);
}

/** The rules of the table. A change keeps the game if its moves stay legal, and else the score. */
function Rules({ view, setup, table, onClose }: Props & { onClose(): void }) {
  const engine = useEngine();
  const [edits, setEdits] = useState<Setup>({});
  const { scene } = table;
  const now = scene?.score && !isMatchOver(scene) ? scene.score.join("x") : (setup.score ?? "");
  const rules = { ...setup, ...edits };
  const hasScore = isMatch(rules) || (!!setup.score && edits.match !== "no");
  const score = hasScore ? (edits.score ?? (now === "0x0" ? "" : now)) : "";
  const [seed] = useState(view === "practice" ? randomSeed : () => "");
  const anew = { ...rules, ...UNSTARTED, score, seed };
  const isEdited = Object.keys(edits).length > 0;
  const plan = useAsync(isEdited && [rules, score, current().language], async (goOn) => {
    const follow = (it: Setup) => engine.run("scene", localised(questionOf(view, it)), tapsOf(it));
    const same = edits.score === undefined && (await follow(rules).catch(() => undefined));
    if (same && scene && standing(same) === standing(scene)) return { goesOn: true };
    goOn();
    return follow(anew).then(() => ({ goesOn: false }));
  });
  const apply = (): void => {
    if (plan.value?.goesOn) change(view, edits);
    else if (plan.value) startOver(view, anew);
  };
  const form: Form = {
    setup: { ...rules, score },
    error: isEdited ? plan.error : table.error,
    onChange: (fields) => setEdits({ ...edits, ...fields }),
  };
  const names = [...rulesOf(rules).map((field) => field.name), ...(hasScore ? ["score"] : [])];
  const closing = (act: () => void) => (): void => {
    act();
    onClose();
  };
  return (
    <Dialog
      title={say("rules")}
      onClose={onClose}
      onDone={apply}
      isReady={!isEdited || !!plan.value}
    >
      {view === "practice" && <p class="note">{say("level")}</p>}
      {view === "practice" && (
        <Switch
          name="level"
          title={say("level")}
          options={[...LEVELS]}
          textOf={(level) => say(`level_${level as Level}`)}
          value={levelOf(setup)}
          onChange={(level) => change(view, { level })}
        />
      )}
      <RulesForm view={view} form={form}>
        {hasScore && <ScoreInput form={form} />}
        <FieldInput
          field={{ name: "turn", options: ["right", "left"] }}
          form={{ setup, onChange: (fields) => change(view, fields) }}
        />
      </RulesForm>
      <ErrorMessage error={errorOutside(names, form)} />
      {plan.value && setup.taps && (
        <p class="warning">{say(plan.value.goesOn ? "goesOn" : score ? "scoreStays" : "anew")}</p>
      )}
      <div class="row">
        <Button id="restart" text="restart" onClick={closing(table.restart)} />
        {current().past[view].length > 0 && (
          <Button id="previous" text="previous" onClick={closing(() => restorePrevious(view))} />
        )}
        <LanguageButton />
      </div>
    </Dialog>
  );
}

function Title({ view, setup, scene }: { view: TableMode; setup: Setup; scene?: Scene }) {
  if (!scene) return <b>{label(gameOf(setup))}</b>;
  const { score, target, teams, players } = scene;
  const level = view === "practice" && say(`level_${levelOf(setup)}`);
  if (!score || !target) {
    const table = teams ? say("inPairs") : say("forPlayers", { players });
    return [<b>{label(gameOf(setup))}</b>, <small>{level ? `${table} · ${level}` : table}</small>];
  }
  return [
    <b id="score" key={score.join()}>
      <small>{say("us")}</small> {score.join(" × ")} <small>{say("them")}</small>
    </b>,
    <small>{say("matchTo", { name: matchName(setup, scene), target })}</small>,
  ];
}

export function Toolbar(props: Props) {
  const { view, setup, table } = props;
  const [showsRules, setShowsRules] = useState(false);
  const hasHints = setup.hints !== "no";
  const isPeeking = table.peekAt !== undefined;
  const toggleHints = (): void => change(view, { hints: hasHints ? "no" : "" });
  return (
    <div class="toolbar">
      <Tool icon="home" onClick={() => set({ view: "home" })} />
      <button
        type="button"
        id="rules"
        title={say("rules")}
        disabled={isPeeking}
        onClick={() => setShowsRules(true)}
      >
        <Title view={view} setup={setup} scene={table.scene} />
      </button>
      {view === "practice" && <Tool icon="hints" aria-pressed={hasHints} onClick={toggleHints} />}
      <Tool icon="undo" disabled={!table.canUndo || isPeeking} onClick={table.undo} />
      <Tool icon="redo" disabled={!table.canRedo || isPeeking} onClick={table.redo} />
      {showsRules && <Rules key={gameOf(setup)} {...props} onClose={() => setShowsRules(false)} />}
    </div>
  );
}
