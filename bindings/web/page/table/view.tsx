// The "Table" and "Practice" views, and their status line. Each part has a fixed place on the
// screen, so that nothing moves under a finger.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Choice, Scene } from "simstats/table";
import { Message } from "../parts/fields";
import { change, type Setup } from "../store";
import { say } from "../texts";
import { AdvicePanel, ReviewPanel } from "./advice";
import { Actions, type Choosing, Hand, Picker } from "./choices";
import { Felt } from "./felt";
import { type Place, placesOf } from "./places";
import { type Sitting, type TableName, useSitting } from "./state";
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
  view: TableName;
  setup: Setup;
}

function Seated(props: Props & { scene: Scene; sitting: Sitting }): JSX.Element {
  const { view, setup, scene, sitting } = props;
  const places = placesOf(scene, setup);
  const statusLine = useRef<HTMLHeadingElement>(null);
  // A piece that can be played in two ways waits here for its answer.
  const [asked, setAsked] = useState<{ scene: Scene; choices: Choice[] }>();
  const ways = asked?.scene === scene ? asked.choices : undefined;
  const hasHints = setup.hints !== "no";

  const choosing: Choosing = {
    scene,
    advice: sitting.exact.value ?? sitting.advice.value,
    choose(choices, click) {
      if (!sitting.isFresh(click)) return;
      if (choices.length > 1) setAsked({ scene, choices });
      else sitting.tap(choices[0].tap);
      // The button may be gone next, and a keyboard would lose its place.
      statusLine.current?.focus({ preventScroll: true });
    },
  };

  let line = status(scene, places);
  if (ways) line = say(scene.board.game === "domino" ? "whichEnd" : "whichWay");
  if (sitting.hasBadLink) line = `${say("badLink")} ${line}`;

  let panel = <Picker {...choosing} />;
  if (scene.finish) panel = <ReviewPanel review={sitting.review} places={places} />;
  else if (scene.isOwnTurn && hasHints)
    panel = <AdvicePanel scene={scene} places={places} sitting={sitting} />;
  else if (view === "practice")
    panel = <p class="note">{say(hasHints ? "practiceHint" : "noHints")}</p>;

  const calls = scene.choices.filter((choice) => !choice.piece);
  return (
    <>
      <Felt
        scene={scene}
        places={places}
        hint={view === "advise" && !setup.taps ? say("followHint") : undefined}
      />
      <Hand {...choosing} />
      <div class="status">
        <h2 id="status" ref={statusLine} tabIndex={-1} aria-live="polite">
          {line}
        </h2>
        {view === "practice" && !scene.finish && (
          <button
            type="button"
            id="hints"
            onClick={() => change(view, { hints: hasHints ? "no" : "" })}
          >
            {say(hasHints ? "hideHints" : "showHints")}
          </button>
        )}
      </div>
      <div class="panel">{panel}</div>
      <div class="actions">
        <Actions {...choosing} choices={ways ?? calls} places={places} />
        {ways && (
          <button type="button" id="cancel" class="quiet" onClick={() => setAsked(undefined)}>
            {say("cancel")}
          </button>
        )}
        {scene.pick === "go" && (
          <button
            type="button"
            class="quiet"
            data-tap="go"
            onClick={(click) => sitting.isFresh(click) && sitting.tap("go")}
          >
            {say("goOn")}
          </button>
        )}
        {!scene.pick && (
          <button
            type="button"
            id="again"
            class="main"
            onClick={(click) => sitting.isFresh(click) && sitting.restart()}
          >
            {say("playAgain")}
          </button>
        )}
      </div>
    </>
  );
}

export function TableView({ view, setup }: Props): JSX.Element {
  const sitting = useSitting(view, setup);
  const { scene, problem } = sitting;
  return (
    <section id={view} class="table" aria-busy={!sitting.isSettled} data-pick={scene?.pick ?? ""}>
      <Toolbar view={view} setup={setup} sitting={sitting} />
      {scene ? (
        <Seated view={view} setup={setup} scene={scene} sitting={sitting} />
      ) : (
        <div class="felt empty">{problem ? <Message problem={problem} /> : say("working")}</div>
      )}
    </section>
  );
}
