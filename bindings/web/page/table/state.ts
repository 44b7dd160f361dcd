// The state of a table: the taps so far, and the scene, advice and review that the engine derives
// from them.

import { useEffect, useRef, useState } from "preact/hooks";
import type { AdviceSummary } from "simstats/core";
import type { HandReview, Scene } from "simstats/table";
import { type Answer, type Problem, useAnswer, useEngine } from "../engine";
import { gameOf, given, givenScore, rulesOf } from "../rules";
import { bringBack, change, current, freshSeed, type Setup, startOver } from "../store";
import { wording } from "../texts";
import type { Question } from "../worker";

export type TableName = "advise" | "practice";

/** A quarter of the program's effort, which a phone gives within a second. */
const QUICK = { strategy: "sharp", games: 2500 };
const THINKING_MILLISECONDS = 800;
/** A second tap that is this soon and this near is the same one. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

export interface Sitting {
  /** While the next one is made, the last stays in sight. */
  scene?: Scene;
  isSettled: boolean;
  problem?: Problem;
  hasBadLink: boolean;
  advice: Answer<AdviceSummary | null>;
  exact: Answer<AdviceSummary | null>;
  review: Answer<HandReview | null>;
  canUndo: boolean;
  /** Whether this click is no echo of the one before it. */
  isFresh(click: MouseEvent): boolean;
  tap(tap: string): void;
  solve(): void;
  undo(): void;
  restart(): void;
}

function tapsOf(setup: Setup): string[] {
  return (setup.taps ?? "").split(" ").filter(Boolean);
}

function questionOf(view: TableName, setup: Setup, effort: object = {}): Question {
  const own = view === "practice" ? { practice: setup.seed } : { seat: setup.seat };
  const rules = { ...given(setup, rulesOf(setup)), ...givenScore(setup) };
  // With one seed, the same position gets the same advice after a reload or an undo.
  return { game: gameOf(setup), options: { ...rules, ...own, ...effort, seed: 1, ...wording() } };
}

export function useSitting(view: TableName, setup: Setup): Sitting {
  const guide = useEngine();
  const adviser = useEngine();
  const solver = useEngine();
  const taps = tapsOf(setup);
  const question = questionOf(view, setup);
  const quick = questionOf(view, setup, QUICK);
  const position = [question.game, { ...question.options, labels: undefined }, taps];
  const setTaps = (all: string[]): void => change(view, { taps: all.join(" ") });
  const tap = (word: string): void => setTaps([...tapsOf(current().setups[view]), word]);

  const followed = useAnswer(position, () => guide.do("scene", question, taps));
  const scene = followed.value;
  // The adviser hears of every turn, so that it has caught up when the player's comes.
  const wantsAdvice = scene && !scene.finish && setup.hints !== "no";
  const advice = useAnswer(wantsAdvice && position, () => adviser.do("advice", quick, taps));
  const review = useAnswer(scene?.finish && position, () => adviser.do("review", quick, taps));
  const [solvedAt, setSolvedAt] = useState<string>();
  const wantsExact = scene?.isOwnTurn && solvedAt === taps.join(" ");
  const exact = useAnswer(
    wantsExact && position,
    () => solver.do("advice", question, taps),
    solver,
  );

  // A link may hold an impossible tap. One that raced the engine is dropped in silence.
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
    scene: followed.last,
    isSettled: !followed.isWorking && (scene?.taken ?? taps.length) === taps.length,
    problem: followed.problem,
    hasBadLink: badLinkAt === taps.join(" "),
    advice,
    exact,
    review,
    canUndo: ownTaps >= 0 || current().past[view].length > 0,
    isFresh(click) {
      if (lastClick.current && isDouble(lastClick.current, click)) return false;
      lastClick.current = click;
      return true;
    },
    tap(word) {
      hasTapped.current = true;
      tap(word);
    },
    solve: () => setSolvedAt(taps.join(" ")),
    undo: () => (ownTaps >= 0 ? setTaps(taps.slice(0, ownTaps)) : bringBack(view)),
    restart() {
      const seed = view === "practice" ? freshSeed() : "";
      startOver(view, { ...setup, taps: "", seat: "", seed });
    },
  };
}

/** A key press has no place, and is never a double tap. */
function isDouble(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return second.detail > 0 && isSoon && distance < DOUBLE_TAP.pixels;
}
