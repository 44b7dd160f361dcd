// The "Table" and "Practice" views, and their status line. Each part has a fixed place on the
// screen, so that nothing moves under a finger.

import { useRef, useState } from "preact/hooks";
import type { Choice, Scene } from "simstats/table";
import { Button } from "../parts/controls";
import { ErrorMessage } from "../parts/fields";
import { change, type Setup } from "../store";
import { say } from "../texts";
import { AdvicePanel, ReviewPanel } from "./advice";
import { Actions, type ChoiceProps, Hand, Picker } from "./choices";
import { Felt } from "./felt";
import { type Place, placesOf } from "./places";
import { type TableMode, type TableState, useTable } from "./state";
import { Toolbar } from "./toolbar";

function result({ finish, score, pick, teams, board }: Scene): string {
  if (!finish) return "";
  const hasWon = finish.winners.includes(1);
  if (score && !pick)
    return say(hasWon ? "wonMatch" : "lostMatch", { own: score[0], other: score[1] });
  const sentences = board.game === "domino" && finish.ending !== "out" ? [say("blocked")] : [];
  if (finish.winners.length === 0) return [...sentences, say("drawn")].join(" ");
  if (!hasWon) sentences.push(say("lost"));
  else sentences.push(say(finish.winners.length > (teams ? 2 : 1) ? "shared" : "won"));
  if (finish.points !== null) {
    sentences.push(say("pointTo", { side: say(hasWon ? "us" : "them"), points: finish.points }));
  }
  return sentences.join(" ");
}

function ownTurn({ board, choices }: Scene): string {
  if (board.game === "domino" || board.offered === null) return say("turn_me");
  const isAtBrink = choices.some(({ word }) => word === "concede");
  return say(isAtBrink ? "decide" : "answerRaise", { offered: board.offered });
}

/** The line that says which tap is due, or how the hand ended. */
function status(scene: Scene, places: Place[]): string {
  const { board } = scene;
  const place = places[(scene.seat ?? 1) - 1];
  const missing = scene.held[0] - scene.hand.length;
  switch (scene.pick) {
    case "opener":
      return say(board.game === "domino" ? "pickOpener" : "pickLeader");
    case "vira":
      return say("pickVira");
    case "hand":
      if (board.game === "truco") return say("pickCards", { missing });
      return board.line.length > 0 ? say("pickDrawn") : say("pickTiles", { missing });
    case "partner":
      return say("pickPartner");
    case "shown":
      return say("pickShown", { who: say(place) });
    case "go":
      return say(`turn_${place}`);
    case "move":
      if (scene.isOwnTurn) return ownTurn(scene);
      return `${say(`turn_${place}`)} ${say(place === "me" ? "tapBlind" : "tapMove")}`;
    default:
      return result(scene);
  }
}

interface Props {
  view: TableMode;
  setup: Setup;
}

function Playfield({ view, setup, scene, table }: Props & { scene: Scene; table: TableState }) {
  const places = placesOf(scene, setup);
  const statusLine = useRef<HTMLHeadingElement>(null);
  // The ways to play the piece that was tapped, while the user chooses between them.
  const [asked, setAsked] = useState<{ scene: Scene; choices: Choice[] }>();
  const ways = asked?.scene === scene ? asked.choices : undefined;
  const hasHints = setup.hints !== "no";

  const choiceProps: ChoiceProps = {
    scene,
    advice: table.exact.value ?? table.advice.value,
    choose(choices, click) {
      if (!table.isFresh(click)) return;
      if (choices.length > 1) setAsked({ scene, choices });
      else table.tap(choices[0].tap);
      // The pressed button may disappear, so move the focus for keyboard users.
      statusLine.current?.focus({ preventScroll: true });
    },
  };

  let line = status(scene, places);
  if (ways) line = say(scene.board.game === "domino" ? "whichEnd" : "whichWay");
  if (table.hasBadLink) line = `${say("badLink")} ${line}`;

  let panel = <Picker {...choiceProps} />;
  if (scene.finish) panel = <ReviewPanel review={table.review} places={places} />;
  else if (scene.isOwnTurn && hasHints)
    panel = <AdvicePanel scene={scene} places={places} table={table} />;
  else if (view === "practice")
    panel = <p class="note">{say(hasHints ? "practiceHint" : "noHints")}</p>;

  const toggleHints = () => change(view, { hints: hasHints ? "no" : "" });
  const goOn = (click: MouseEvent) => table.isFresh(click) && table.tap("go");
  const playAgain = (click: MouseEvent) => table.isFresh(click) && table.restart();
  const hint = view === "advise" && !setup.taps ? say("followHint") : undefined;
  const calls = scene.choices.filter((choice) => !choice.piece);
  return (
    <>
      <Felt scene={scene} places={places} hint={hint} />
      <Hand {...choiceProps} />
      <div class="status">
        <h2 id="status" ref={statusLine} tabIndex={-1} aria-live="polite">
          {line}
        </h2>
        {view === "practice" && !scene.finish && (
          <Button id="hints" text={hasHints ? "hideHints" : "showHints"} onClick={toggleHints} />
        )}
      </div>
      <div class="panel">{panel}</div>
      <div class="actions">
        <Actions {...choiceProps} choices={ways ?? calls} places={places} />
        {ways && (
          <Button id="cancel" class="quiet" text="cancel" onClick={() => setAsked(undefined)} />
        )}
        {scene.pick === "go" && <Button class="quiet" data-tap="go" text="goOn" onClick={goOn} />}
        {!scene.pick && <Button id="again" class="main" text="playAgain" onClick={playAgain} />}
      </div>
    </>
  );
}

export function TableView({ view, setup }: Props) {
  const table = useTable(view, setup);
  const { scene, error } = table;
  return (
    <section id={view} class="table" aria-busy={!table.isSettled} data-pick={scene?.pick ?? ""}>
      <Toolbar view={view} setup={setup} table={table} />
      {scene ? (
        <Playfield view={view} setup={setup} scene={scene} table={table} />
      ) : (
        <div class="felt empty">{error ? <ErrorMessage error={error} /> : say("working")}</div>
      )}
    </section>
  );
}
