// The "Play" and "Follow" views. Each part has a fixed place on the screen, so that nothing moves
// under a finger.

import { useRef, useState } from "preact/hooks";
import type { Choice, Scene } from "simstats/table";
import { Button } from "../parts/controls";
import { ErrorMessage } from "../parts/fields";
import type { Setup } from "../store";
import { say } from "../texts";
import { AdvicePanel } from "./advice";
import { Calls, type ChoiceProps, Choices, Hand, Picker, SignalPicker } from "./choices";
import { Felt } from "./felt";
import { leavesHand } from "./motion";
import { placesOf } from "./places";
import { PositionButton } from "./position";
import { PeekBar, peekedMove, ReviewButton, ReviewSummary } from "./review";
import { type TableMode, type TableState, useTable } from "./state";
import { Toolbar } from "./toolbar";
import { explanation, hasWon, status } from "./words";

interface Props {
  view: TableMode;
  setup: Setup;
}

/** A choice that is half made: a tile that awaits its end, a card to cover, or a signal. */
export interface Draft {
  ways?: Choice[];
  isCovering?: boolean;
  signal?: number[];
}

function Playfield({ view, setup, scene, table }: Props & { scene: Scene; table: TableState }) {
  const places = placesOf(scene, setup);
  const statusLine = useRef<HTMLHeadingElement>(null);
  const [drafted, setDrafted] = useState<Draft & { scene: Scene }>();
  const draft: Draft = drafted?.scene === scene ? drafted : {};
  const isPeeking = table.peekAt !== undefined;
  const hasHints = setup.hints !== "no" || isPeeking;

  const props: ChoiceProps = {
    scene,
    places,
    draft,
    setDraft: (next) => setDrafted({ ...next, scene }),
    advice: table.exact.value ?? table.advice.value,
    choose(choices, click) {
      if (isPeeking || !table.isFresh(click, choices[0].tap)) return;
      leavesHand(choices[0].piece);
      if (choices.length > 1) setDrafted({ scene, ways: choices });
      else table.tap(choices[0].tap);
      // The pressed button may disappear, so move the focus for keyboard users.
      statusLine.current?.focus({ preventScroll: true });
    },
  };

  let line = status(scene, places);
  if (draft.ways) line = say("whichEnd");
  if (draft.isCovering) line = say("whichCard");
  if (isPeeking) line = peekedMove(table, places);
  if (table.hasBadLink) line = `${say("badLink")} ${line}`;

  let panel = <Picker {...props} />;
  if (table.error) panel = <ErrorMessage error={table.error} />;
  else if (scene.finish) {
    panel = (
      <div class="card-panel result">
        <p>{explanation(scene, places, setup)}</p>
        <ReviewSummary table={table} />
      </div>
    );
  } else if (scene.pick === "signal") panel = <SignalPicker {...props} />;
  else if (scene.isOwnTurn && hasHints) panel = <AdvicePanel {...props} table={table} />;
  else if (view === "practice") {
    panel = (
      <p class="quiet-panel">
        {[
          say(hasHints ? "practiceHint" : "noHints"),
          setup.signals === "yes" && scene.teams ? say("signalsHint") : "",
        ].join(" ")}
      </p>
    );
  }

  const isBlank = view === "advise" && !setup.taps && !setup.line;
  const playAgain = (click: MouseEvent) => table.isFresh(click, "again") && table.restart();
  let actions = <Calls {...props} />;
  if (isPeeking) actions = <PeekBar table={table} />;
  else if (isBlank && scene.board.game === "domino") {
    actions = <PositionButton setup={setup} scene={scene} places={places} />;
  } else if (scene.finish) {
    actions = (
      <>
        <ReviewButton table={table} places={places} />
        <Choices {...props} choices={scene.choices} />
        {!scene.pick && <Button id="again" class="main" text="playAgain" onClick={playAgain} />}
      </>
    );
  }

  const defer = scene.choices.find(({ tap }) => tap.startsWith("defer"));
  const mood = scene.finish && (hasWon(scene) ? "won" : "lost");
  return (
    <>
      <Felt scene={scene} places={places} setup={setup} onClick={table.hurry}>
        {isBlank && say("followHint")}
      </Felt>
      <Hand {...props} />
      <div class={`status ${mood ?? ""}`}>
        <h2 id="status" ref={statusLine} tabIndex={-1} aria-live="polite">
          {line}
        </h2>
        {defer && !isPeeking && (
          <Button
            data-tap={defer.tap}
            text={scene.isOwnTurn ? "partnerAnswers" : "iAnswer"}
            onClick={(click) => props.choose([defer], click)}
          />
        )}
      </div>
      <div class="panel">{panel}</div>
      <div class={scene.finish || view === "practice" ? "actions wary" : "actions"}>{actions}</div>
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
