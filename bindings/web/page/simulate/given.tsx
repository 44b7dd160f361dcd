// A field of pieces, which are tapped from the whole set.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../parts/dialog";
import { about, type Form, Message } from "../parts/fields";
import { Piece, PieceGrid } from "../parts/pieces";
import { label, say } from "../texts";

interface Props {
  name: "hand" | "vira";
  pieces: string[];
  form: Form;
}

export function GivenPieces({ name, pieces, form }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const given = (form.setup[name] ?? "").split(" ").filter(Boolean);
  const set = (words: string[]): void => form.onChange({ [name]: words.join(" ") });
  const toggle = (piece: string): void => {
    if (given.includes(piece)) set(given.filter((other) => other !== piece));
    else set(name === "vira" ? [piece] : [...given, piece]);
  };
  return (
    <fieldset class="field wide" data-field={name}>
      <legend>{label(`--${name}`)}</legend>
      <div class="row given">
        {given.map((word) =>
          pieces.includes(word) ? <Piece key={word} word={word} isUpright /> : word,
        )}
        <button
          type="button"
          name={name}
          disabled={pieces.length === 0}
          onClick={() => setOpen(true)}
        >
          {say("choose")}
        </button>
        {given.length > 0 && (
          <button type="button" class="quiet" onClick={() => set([])}>
            {say("clear")}
          </button>
        )}
      </div>
      <Message problem={about(name, form)} />
      {isOpen && (
        <Dialog title={label(`--${name}`)} onClose={() => setOpen(false)}>
          <PieceGrid
            pieces={pieces}
            button={(piece) => ({
              "aria-pressed": given.includes(piece),
              onClick: () => toggle(piece),
            })}
          />
        </Dialog>
      )}
    </fieldset>
  );
}
