// The state of a table: the taps so far, and the scene, advice and review that the engine derives
// from them.

import { useEffect, useRef, useState } from "preact/hooks";
import { localised, useAsync, useEngine } from "../engine";
import { gameOf, given, givenScore, rulesOf } from "../rules";
import { change, current, randomSeed, restorePrevious, type Setup, startOver } from "../store";
import type { Question } from "../worker";

export type TableMode = "advise" | "practice";

/** The search budget of the advice: a quarter of the program's, or under a second on a phone. */
const QUICK = { strategy: "sharp", games: 2500 };
const THINKING_MILLISECONDS = 800;
/** The time and distance within which a second tap counts as a repeat of the first. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

export type TableState = ReturnType<typeof useTable>;

function tapsOf(setup: Setup): string[] {
  return (setup.taps ?? "").split(" ").filter(Boolean);
}

function questionOf(view: TableMode, setup: Setup, search: object = {}): Question {
  const own = view === "practice" ? { practice: setup.seed } : { seat: setup.seat };
  const rules = { ...given(setup, rulesOf(setup)), ...givenScore(setup) };
  // A fixed seed gives a position the same advice after a reload or an undo.
  return localised({ game: gameOf(setup), options: { ...rules, ...own, ...search, seed: 1 } });
}

/** Follows the taps of `setup`. Scenes, advice and the solver have a worker each, so none waits. */
export function useTable(view: TableMode, setup: Setup) {
  const engine = useEngine();
  const adviser = useEngine();
  const solver = useEngine();
  const taps = tapsOf(setup);
  const question = questionOf(view, setup);
  const quick = questionOf(view, setup, QUICK);
  const position = [question.game, { ...question.options, labels: undefined }, taps];
  const setTaps = (all: string[]): void => change(view, { taps: all.join(" ") });
  const tap = (word: string): void => setTaps([...tapsOf(current().setups[view]), word]);

  const followed = useAsync(position, () => engine.run("scene", question, taps));
  const scene = followed.value;
  // The adviser gets every turn, so that it has caught up when the player's turn comes.
  const wantsAdvice = scene && !scene.finish && setup.hints !== "no";
  const advice = useAsync(wantsAdvice && position, () => adviser.run("advice", quick, taps));
  const review = useAsync(scene?.finish && position, () => adviser.run("review", quick, taps));
  const [solvedAt, setSolvedAt] = useState<string>();
  const wantsExact = scene?.isOwnTurn && solvedAt === taps.join(" ");
  const exact = useAsync(
    wantsExact && position,
    () => solver.run("advice", question, taps),
    solver,
  );

  // An illegal tap is dropped. It is reported if it came from a link, but not if the user made it
  // before the engine had answered the last one.
  const hasTapped = useRef(false);
  const [badLinkAt, setBadLinkAt] = useState<string>();
  useEffect(() => {
    if (scene && scene.taken < taps.length) {
      if (!hasTapped.current) setBadLinkAt(taps.slice(0, scene.taken).join(" "));
      setTaps(taps.slice(0, scene.taken));
    } else if (scene?.pick === "go") {
      const timer = setTimeout(() => tap("go"), THINKING_MILLISECONDS);
      return () => clearTimeout(timer);
    }
  }, [scene]);

  const lastClick = useRef<MouseEvent>(undefined);
  const ownTaps = taps.findLastIndex((word) => word !== "go");
  return {
    /** The latest scene, which stays in sight while the next one is computed. */
    scene: followed.last,
    isSettled: !followed.isWorking && (scene?.taken ?? taps.length) === taps.length,
    error: followed.error,
    hasBadLink: badLinkAt === taps.join(" "),
    advice,
    exact,
    review,
    canUndo: ownTaps >= 0 || current().past[view].length > 0,
    /** Records a click, and returns false if it is the second of a double tap. */
    isFresh(click: MouseEvent) {
      if (lastClick.current && isDouble(lastClick.current, click)) return false;
      lastClick.current = click;
      return true;
    },
    tap(word: string) {
      hasTapped.current = true;
      tap(word);
    },
    solve: () => setSolvedAt(taps.join(" ")),
    undo: () => (ownTaps >= 0 ? setTaps(taps.slice(0, ownTaps)) : restorePrevious(view)),
    restart() {
      const seed = view === "practice" ? randomSeed() : "";
      startOver(view, { ...setup, taps: "", seat: "", seed });
    },
  };
}

/** Whether two clicks are a double tap. A key press, whose `detail` is 0, never is. */
function isDouble(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return second.detail > 0 && isSoon && distance < DOUBLE_TAP.pixels;
}
