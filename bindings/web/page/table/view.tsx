// The views "Table" and "Practice". Each part has a fixed place, so nothing moves under a finger.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Choice, Scene } from "simstats/table";
import type { Setup } from "../address";
import { Message } from "../parts/fields";
import { change } from "../store";
import { say } from "../texts";
import { AdvicePanel } from "./advice";
import { Actions, type Choosing, Hand, Picker } from "./choices";
import { Felt } from "./felt";
import { placesOf } from "./places";
import { ReviewPanel } from "./review";
import { type Sitting, type TableName, useSitting } from "./sitting";
import { status } from "./status";
import { Toolbar } from "./toolbar";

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
