// The buttons of the table: the player's hand, the whole set, and the actions that play no piece.

import type { AdviceSummary, Option } from "simstats/core";
import type { Choice, Scene } from "simstats/table";
import type { ButtonProps } from "../parts/controls";
import { Piece, PieceGrid, pieceName } from "../parts/pieces";
import { capitalised, say } from "../texts";
import { leftToRight, type Place } from "./places";

export interface ChoiceProps {
  scene: Scene;
  advice?: AdviceSummary | null;
  /** Plays the only one of `choices`, or asks the user which of several. */
  choose(choices: Choice[], click: MouseEvent): void;
}

function ofPiece(scene: Scene, piece: string): Choice[] {
  return scene.choices.filter((choice) => choice.piece === piece);
}

function manilhasOf({ board }: Scene): string[] {
  return board.game === "truco" ? board.manilhas : [];
}

/** The advice's highest-ranked option among `choices`. */
function advised(advice: AdviceSummary | null | undefined, choices: Choice[]): Option | undefined {
  return advice?.options.find(({ option }) => choices.some(({ word }) => word === option));
}

function Chance({ option, advice }: { option?: Option; advice?: AdviceSummary | null }) {
  const rank = option?.recommended ? "chance good" : "chance";
  return (
    <span class={option && option === advice?.options[0] ? "chance best" : rank}>
      {option?.chance}
    </span>
  );
}

export function Hand({ scene, advice, choose }: ChoiceProps) {
  const unknown = Array.from({ length: scene.held[0] - scene.hand.length });
  return (
    <fieldset
      class={`hand ${scene.board.game}${scene.isOwnTurn ? " to-play" : ""}`}
      aria-label={say("yourHand")}
    >
      {scene.hand.map((piece) => {
        const choices = scene.isOwnTurn ? ofPiece(scene, piece) : [];
        return (
          <button
            type="button"
            key={piece}
            class="piece"
            data-piece={piece}
            disabled={choices.length === 0}
            onClick={(click) => choose(choices, click)}
          >
            <Piece word={piece} isUpright isManilha={manilhasOf(scene).includes(piece)} />
            <Chance option={advised(advice, choices)} advice={advice} />
          </button>
        );
      })}
      {unknown.map(() => (
        <i />
      ))}
    </fieldset>
  );
}

/** The whole set, from which the user picks a piece that was dealt, drawn or played. */
export function Picker({ scene, choose }: ChoiceProps) {
  const button = (piece: string): ButtonProps => {
    const choices = ofPiece(scene, piece);
    return {
      "aria-label": pieceName(piece),
      disabled: choices.length === 0,
      onClick: (click) => choose(choices, click),
    };
  };
  return <PieceGrid pieces={scene.pieces} manilhas={manilhasOf(scene)} button={button} />;
}

/** A button for each of `choices`: calls, seats, or the ways to play a piece. */
export function Actions(props: ChoiceProps & { choices: Choice[]; places: Place[] }) {
  const { scene, advice, choose, places } = props;
  const order = leftToRight(places);
  const place = ({ word }: Choice): number => order.indexOf(Number(word));
  const choices = [...props.choices].sort((a, b) => place(a) - place(b));
  const text = ({ word, label, piece }: Choice): string => {
    if (piece && scene.board.game === "domino") return say("onEnd", { end: word[0] });
    if (piece) return say(word === piece ? "playOpen" : "playCovered");
    if (label) return capitalised(label);
    return say(scene.pick === "opener" ? places[Number(word) - 1] : "nextHand");
  };
  return (
    <>
      {choices.map((choice) => (
        <button
          type="button"
          key={choice.tap}
          class={scene.pick === "next" ? "main" : undefined}
          data-tap={choice.tap}
          onClick={(click) => choose([choice], click)}
        >
          {text(choice)}
          {scene.isOwnTurn && <Chance option={advised(advice, [choice])} advice={advice} />}
        </button>
      ))}
    </>
  );
}
