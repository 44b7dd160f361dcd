// The buttons of the table: the player's hand, the whole set, and the actions that play no piece.

import type { AdviceSummary, Option } from "simstats/core";
import type { Choice, Scene } from "simstats/table";
import { Button, type ButtonProps } from "../parts/controls";
import { Piece, PieceGrid, pieceName } from "../parts/pieces";
import { capitalised, say } from "../texts";
import { signalled } from "./felt";
import { leftToRight, type Place } from "./places";
import type { Draft } from "./view";

export interface ChoiceProps {
  scene: Scene;
  places: Place[];
  advice?: AdviceSummary | null;
  draft: Draft;
  setDraft(draft: Draft): void;
  /** Plays the only one of `choices`, or asks the user which of several. */
  choose(choices: Choice[], click: MouseEvent): void;
}

/** The most tiles that stand upright in one row. More of them lie flat, in several. */
const MAX_UPRIGHT = 8;
/** The words of the calls that each place of truco's bar is for, from the left. */
const TRUCO_SLOTS = [["refuse", "concede"], ["accept", "play", "down"], ["raise"]];

function ofPiece({ scene, draft }: ChoiceProps, piece: string): Choice[] {
  const isWanted = ({ word }: Choice): boolean => word.startsWith("down") === !!draft.isCovering;
  return scene.choices.filter((choice) => choice.piece === piece && isWanted(choice));
}

function manilhasOf({ board }: Scene): string[] {
  return board.game === "truco" ? board.manilhas : [];
}

/** The advice's chance for the best of `choices`. */
function Chance({ choices, advice }: { choices: Choice[]; advice?: AdviceSummary | null }) {
  const isIt = ({ option }: Option): boolean => choices.some(({ word }) => word === option);
  const option = advice?.options.find(isIt);
  const rank = option?.recommended ? "chance good" : "chance";
  return (
    <span class={option && option === advice?.options[0] ? "chance best" : rank}>
      {option?.chance}
    </span>
  );
}

export function Hand(props: ChoiceProps) {
  const { scene, advice, draft, choose } = props;
  const isMany = scene.held[0] > MAX_UPRIGHT;
  const classes = ["hand", scene.board.game, scene.isOwnTurn && "to-play", isMany && "many"];
  return (
    <fieldset class={classes.filter(Boolean).join(" ")} data-seat="1" aria-label={say("yourHand")}>
      {scene.hand.map((piece) => {
        const choices = scene.isOwnTurn ? ofPiece(props, piece) : [];
        return (
          <button
            type="button"
            key={`${scene.handNumber} ${piece}`}
            class={draft.ways?.[0].piece === piece ? "piece picked" : "piece"}
            data-piece={piece}
            disabled={choices.length === 0}
            onClick={(click) => choose(choices, click)}
          >
            <Piece word={piece} isUpright={!isMany} isManilha={manilhasOf(scene).includes(piece)} />
            <Chance choices={choices} advice={advice} />
          </button>
        );
      })}
      {Array.from({ length: scene.held[0] - scene.hand.length }, () => (
        <i class={scene.pick === "go" || scene.pick === "move" ? "back" : undefined} />
      ))}
    </fieldset>
  );
}

/** The whole set, from which the user picks a piece that was dealt, drawn or played. */
export function Picker(props: ChoiceProps) {
  const { scene, draft, choose } = props;
  const button = (piece: string): ButtonProps => {
    const choices = ofPiece(props, piece);
    return {
      "aria-label": pieceName(piece),
      "aria-pressed": draft.ways?.[0].piece === piece || undefined,
      disabled: choices.length === 0,
      onClick: (click) => choose(choices, click),
    };
  };
  return <PieceGrid pieces={scene.pieces} manilhas={manilhasOf(scene)} button={button} />;
}

/** The choice of the signal with these strengths, if the partner can have given it. */
function signalOf({ choices }: Scene, strengths: number[]): Choice | undefined {
  return choices.find(({ word }) => word === strengths.toSorted((a, b) => b - a).join("."));
}

/** A button for each card that a partner can signal. Each tap adds one to the signal. */
export function SignalPicker({ scene, draft: { signal = [] }, setDraft }: ChoiceProps) {
  const { board } = scene;
  if (board.game !== "truco") return null;
  return (
    <div class="signals">
      {[14, 13, 12, 11, 10, 9].map((strength) => {
        const times = signal.filter((given) => given === strength).length;
        const word = signalled(board, strength);
        return (
          <button
            type="button"
            key={strength}
            class="piece"
            data-piece={word}
            aria-pressed={times > 0}
            disabled={!signalOf(scene, [...signal, strength])}
            onClick={() => setDraft({ signal: [...signal, strength] })}
          >
            <Piece word={word} isManilha={word.length > 1} />
            {times > 0 && `× ${times}`}
          </button>
        );
      })}
    </div>
  );
}

function textOf({ word, label, piece, tap }: Choice, { scene, places }: ChoiceProps): string {
  const { board } = scene;
  if (piece) return say("onEnd", { end: word[0] });
  if (word === "down") return say("playCovered");
  if (tap.startsWith("signal")) return say(word ? "done" : "noSignal");
  if (board.game === "truco" && board.offered === null) {
    if (word === "refuse") return say("giveUp");
    if (word === "raise" && (board.stake ?? 0) <= 2) return say("said_raise");
  }
  if (label) return capitalised(label);
  return say(scene.pick === "opener" ? places[Number(word) - 1] : "nextHand");
}

/** A button for each of `choices`: calls, seats, or the ends that a tile fits. */
export function Choices(props: ChoiceProps & { choices: Choice[] }) {
  const { scene, advice, choose, choices } = props;
  return choices.map((choice) => (
    <button
      type="button"
      key={textOf(choice, props)}
      class={scene.pick === "next" || scene.pick === "signal" ? "main" : choice.word}
      data-tap={choice.tap}
      onClick={(click) => choose([choice], click)}
    >
      {textOf(choice, props)}
      {scene.isOwnTurn && <Chance choices={[choice]} advice={advice} />}
    </button>
  ));
}

/** The bar of actions during a hand. Each call has its own place, which stays empty without it. */
export function Calls(props: ChoiceProps) {
  const { scene, places, draft, setDraft } = props;
  const { board, choices } = scene;
  const cancel = <Button id="cancel" class="quiet" text="cancel" onClick={() => setDraft({})} />;
  const only = (some: (Choice | undefined)[]) => (
    <Choices {...props} choices={some.flatMap((choice) => choice ?? [])} />
  );
  if (draft.ways) return [only(draft.ways), cancel];
  if (scene.pick === "signal") {
    return [draft.signal ? cancel : <span />, only([signalOf(scene, draft.signal ?? [])])];
  }
  if (scene.pick === "opener") {
    return only(leftToRight(places).map((seat) => choices.find(({ word }) => word === `${seat}`)));
  }
  const slots = board.game === "truco" ? TRUCO_SLOTS : [["draw"], ["pass"]];
  const mayCover = choices.some(({ word }) => word.startsWith("down:"));
  return slots.slice(board.game === "domino" && board.dorme === null ? 1 : 0).map((words) => (
    <span key={words[0]}>
      {only(choices.filter(({ word }) => words.includes(word)))}
      {mayCover && words.includes("down") && (
        <Button
          id="cover"
          aria-pressed={!!draft.isCovering}
          text="playCovered"
          onClick={() => setDraft({ isCovering: !draft.isCovering })}
        />
      )}
    </span>
  ));
}
