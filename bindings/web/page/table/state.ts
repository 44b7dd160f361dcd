// The state of a table: the taps so far, and the scene, advice and review that the engine derives
// from them.

import { useEffect, useRef, useState } from "preact/hooks";
import type { AdviceSummary } from "simstats/core";
import type { Scene } from "simstats/table";
import { Cancelled, localised, type TaskError, toTaskError, useAsync, useEngine } from "../engine";
import { gameOf, given, givenScore, isMatch, rulesOf, scoreOf } from "../rules";
import { change, current, randomSeed, restorePrevious, type Setup, startOver } from "../store";
import { allLocales } from "../texts";
import type { Question } from "../worker";

export type TableMode = "advise" | "practice";

export const LEVELS = ["casual", "sharp", "search", "expert"] as const;
export type Level = (typeof LEVELS)[number];
/** The fields that say where a game stands, as they are before it starts. */
export const UNSTARTED = { taps: "", seat: "", score: "", hand: "", line: "", held: "", lacks: "" };

/** The search budget of the advice: a quarter of the program's, or under a second on a phone. */
const QUICK = { strategy: "sharp", games: 2500 };
const THINKING_MILLISECONDS = 900;
/** The time and distance within which a second tap counts as a slip of the finger. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
/** The taps that people mean to repeat, however quickly. */
const REPEATABLE = ["move:draw", "move:pass"];

export type TableState = ReturnType<typeof useTable>;

export function tapsOf(setup: Setup): string[] {
  return (setup.taps ?? "").split(" ").filter(Boolean);
}

export function levelOf(setup: Setup): Level {
  return LEVELS.find((level) => level === setup.level) ?? "sharp";
}

/** Whether a tap is the player's, and not a move that the page made. */
function isOwn(tap: string): boolean {
  return !tap.startsWith("go:");
}

/** The question that draws a table, or with a `search` budget the one that advises at it. */
export function questionOf(view: TableMode, setup: Setup, search?: object): Question {
  const game = gameOf(setup);
  const { seed, seat, hand, line, held, lacks } = setup;
  const others = { held: held || undefined, lacks: lacks ? lacks.split(" ") : undefined };
  const position = game === "domino" && line && { hand, line, ...others };
  const own = view === "practice" ? { practice: seed } : { seat: seat || undefined, ...position };
  // A match that is joined is past its first game, which alone must open with the highest double.
  const isJoined = game === "domino" && isMatch(setup) && scoreOf(setup).some(Number);
  // Anybody may cover a card at a real table. Advice assumes so once somebody has.
  const covers = game === "truco" && view === "advise" && (!search || setup.taps?.includes("down"));
  const implied = { ...(isJoined && { opening: "any" }), ...(covers && { "face-down": true }) };
  const rules = { ...implied, ...given(setup, rulesOf(setup)), ...givenScore(setup) };
  // A fixed seed gives a position the same advice after a reload or an undo.
  return { game, options: { ...rules, ...own, ...search, seed: 1 } };
}

/** Follows the taps of `setup`. Scenes, advice and the solver have a worker each, so none waits. */
export function useTable(view: TableMode, setup: Setup) {
  const engine = useEngine();
  const adviser = useEngine();
  const solver = useEngine();
  const { language } = current();
  const taps = tapsOf(setup);
  const question = questionOf(view, setup);
  const quick = localised(questionOf(view, setup, QUICK));
  const latest = (): string[] => tapsOf(current().setups[view]);
  const setTaps = (all: string[], undone?: string): void =>
    change(view, { taps: all.join(" ") }, undone);
  const sceneAt = (some: string[]) => engine.run("scene", localised(question), some);

  const followed = useAsync([question, taps, language], () => sceneAt(taps));
  const scene = followed.value;
  // The number of taps up to the position of the review that is in sight, if one is.
  const [peekAt, setPeekAt] = useState<number>();
  const isPeeking = peekAt !== undefined && !!scene?.finish;
  const shownTaps = isPeeking ? taps.slice(0, peekAt) : taps;
  const position = [question, shownTaps, language];
  const peeked = useAsync(isPeeking && position, () => sceneAt(shownTaps));
  const isOwnTurn = (isPeeking ? peeked.value : scene)?.isOwnTurn;

  const wantsAdvice = isOwnTurn && (isPeeking || setup.hints !== "no");
  const advice = useAsync(wantsAdvice && position, () => adviser.run("advice", quick, shownTaps));
  const review = useAsync(scene?.finish && [question, taps, language], () =>
    adviser.run("review", quick, taps),
  );
  const [solvedAt, setSolvedAt] = useState<string>();
  const solvable = JSON.stringify([question, shownTaps]);
  // The solver answers in every language at once, so that its memory can be given back.
  const solved = useAsync(
    isOwnTurn && solvedAt === solvable && solvable,
    () =>
      solver
        .run("solve", questionOf(view, setup, {}), shownTaps, allLocales())
        .finally(() => solver.end()),
    solver,
  );

  // An illegal tap is dropped. It is reported if it came from a link, but not if the user made it
  // before the engine had answered the last one.
  const hasTapped = useRef(false);
  const [badLinkAt, setBadLinkAt] = useState<string>();
  const [failure, setFailure] = useState<{ scene: Scene; error: TaskError }>();
  const hurry = useRef(() => {});
  useEffect(() => {
    const isCurrent = (): boolean => latest().join() === taps.join();
    if (scene && scene.taken < taps.length && isCurrent()) {
      if (!hasTapped.current) setBadLinkAt(taps.slice(0, scene.taken).join(" "));
      setTaps(taps.slice(0, scene.taken));
    }
    if (scene?.pick !== "go" || scene.taken < taps.length) return;
    let isWanted = true;
    const pause = new Promise<void>((go) => {
      hurry.current = go;
      setTimeout(go, THINKING_MILLISECONDS);
    });
    Promise.all([adviser.run("suggest", quick, taps, levelOf(setup)), pause]).then(
      ([tap]) => isWanted && tap && isCurrent() && setTaps([...taps, tap]),
      (error) => error instanceof Cancelled || setFailure({ scene, error: toTaskError(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [scene, setup.level]);

  const lastClick = useRef<{ click: MouseEvent; meaning: string }>(undefined);
  const undone = tapsOf({ taps: current().undone[view] ?? "" });
  const canRedo = undone.length > taps.length && taps.every((tap, at) => tap === undone[at]);
  return {
    /** The latest scene, which stays in sight while the next one is computed. */
    scene: (isPeeking && peeked.last) || followed.last,
    isSettled: !followed.isWorking && (scene?.taken ?? taps.length) === taps.length,
    error: followed.error ?? (failure?.scene === scene ? failure?.error : undefined),
    hasBadLink: badLinkAt === taps.join(" "),
    advice,
    exact: { ...solved, value: solved.value?.[language] as AdviceSummary | undefined },
    review,
    peekAt: isPeeking ? peekAt : undefined,
    peek: setPeekAt,
    canUndo: taps.some(isOwn) || current().past[view].length > 0,
    canRedo,
    /** Records a click, and returns false if it is the second of a double tap. */
    isFresh(click: MouseEvent, meaning: string) {
      const last = lastClick.current;
      const isMeant = last?.meaning === meaning && REPEATABLE.includes(meaning);
      if (last && !isMeant && isDouble(last.click, click)) return false;
      lastClick.current = { click, meaning };
      return true;
    },
    tap(word: string) {
      hasTapped.current = true;
      setTaps([...latest(), word]);
    },
    /** Ends the pause before the page's own move. */
    hurry: () => hurry.current(),
    solve: () => setSolvedAt(solvable),
    undo() {
      const all = latest();
      const last = all.findLastIndex(isOwn);
      if (last < 0) restorePrevious(view);
      else setTaps(all.slice(0, last), canRedo ? undefined : all.join(" "));
    },
    redo() {
      const next = undone.findIndex((tap, at) => at > latest().length && isOwn(tap));
      setTaps(next < 0 ? undone : undone.slice(0, next));
    },
    restart() {
      startOver(view, { ...setup, ...UNSTARTED, seed: view === "practice" ? randomSeed() : "" });
    },
  };
}

/** Whether two clicks are a double tap. A key press, whose `detail` is 0, never is. */
function isDouble(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return second.detail > 0 && isSoon && distance < DOUBLE_TAP.pixels;
}
