// The sheet that starts a followed game of domino from the table as it lies.

import { useState } from "preact/hooks";
import type { Scene } from "simstats/table";
import { localised, useAsync, useEngine } from "../engine";
import { Button, Dialog } from "../parts/controls";
import { ErrorMessage, Select, Switch } from "../parts/fields";
import { Piece, PieceGrid } from "../parts/pieces";
import { type Setup, startOver } from "../store";
import { label, say } from "../texts";
import type { Place } from "./places";
import { questionOf } from "./state";

const VALUES = [0, 1, 2, 3, 4, 5, 6];
const COUNTS = Array.from({ length: 21 }, (_, index) => String(index + 1));

interface Props {
  setup: Setup;
  scene: Scene;
  places: Place[];
}

function toggled<T>(items: T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

function Position({ setup, scene, places, onClose }: Props & { onClose(): void }) {
  const engine = useEngine();
  const [part, setPart] = useState<"hand" | "line">("hand");
  const [tiles, setTiles] = useState({ hand: [] as string[], line: [] as string[] });
  const [others, setOthers] = useState(
    places.slice(1).map(() => ({ held: "", lacks: [] as number[] })),
  );
  const lacking = others.map(({ lacks }, index) => `${index + 2}=${lacks.join()}`);
  const next = {
    ...setup,
    hand: tiles.hand.join(" "),
    line: tiles.line.join(" "),
    held: others.every(({ held }) => held) ? others.map(({ held }) => held).join() : "",
    lacks: lacking.filter((text) => !text.endsWith("=")).join(" "),
  };
  const question = questionOf("advise", next);
  const isGiven = next.hand && next.line && (next.held || others.length === 1);
  const probe = useAsync(isGiven && question, () => engine.run("scene", localised(question), []));
  const start = (): void => startOver("advise", next);
  return (
    <Dialog title={say("asItLies")} onClose={onClose} onDone={start} isReady={!!probe.value}>
      <Switch
        name="part"
        title={say("asItLies")}
        options={["hand", "line"]}
        textOf={(name) => (name === "hand" ? say("yourHand") : label("--line"))}
        value={part}
        onChange={(name) => setPart(name === "hand" ? name : "line")}
      />
      <p class="note">{say(part === "hand" ? "handHint" : "lineHint")}</p>
      <PieceGrid
        pieces={scene.pieces}
        button={(piece) => ({
          "aria-pressed": tiles[part].includes(piece),
          disabled: tiles[part === "hand" ? "line" : "hand"].includes(piece),
          onClick: () => setTiles({ ...tiles, [part]: toggled(tiles[part], piece) }),
        })}
      />
      <div class="row chosen">
        {tiles[part].map((word) => (
          <Piece key={word} word={word} />
        ))}
      </div>
      {others.map((other, index) => {
        const who = say(places[index + 1]);
        const edit = (parts: object) => setOthers(others.with(index, { ...other, ...parts }));
        return (
          <div key={who} class="fields other">
            <Select
              name={`held-${index + 2}`}
              title={say("holds", { who })}
              options={["", ...COUNTS]}
              value={other.held}
              onChange={(held) => edit({ held })}
            />
            <fieldset>
              <legend>{label("--lacks")}</legend>
              {VALUES.map((value) => (
                <button
                  type="button"
                  key={value}
                  aria-pressed={other.lacks.includes(value)}
                  onClick={() => edit({ lacks: toggled(other.lacks, value) })}
                >
                  {value}
                </button>
              ))}
            </fieldset>
          </div>
        );
      })}
      <ErrorMessage error={probe.error} />
    </Dialog>
  );
}

export function PositionButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button id="as-it-lies" text="asItLies" onClick={() => setOpen(true)} />
      {isOpen && <Position {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
