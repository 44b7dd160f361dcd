// An answer that follows its question.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { say } from "../texts";
import { Cancelled, Engine, Refused } from "./engine";

export interface Problem {
  message: string;
  field?: string;
}

export interface Answer<T> {
  value?: T;
  problem?: Problem;
  isWorking: boolean;
  /** The last value that came, though its question may have changed since. */
  last?: T;
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refused) return { message: error.message, field: error.field };
  return { message: say("failed") };
}

/** An engine that ends with its component. */
export function useEngine(): Engine {
  const [engine] = useState(() => new Engine());
  useEffect(
    () => () => {
      engine.cancel();
      engine.end();
    },
    [engine],
  );
  return engine;
}

/** Asks again whenever `question` changes as JSON, and not while it is false. A `slow` engine
 * is stopped as soon as its answer is no longer wanted. */
export function useAnswer<T>(question: unknown, ask: () => Promise<T>, slow?: Engine): Answer<T> {
  const key = question ? JSON.stringify(question) : undefined;
  const [known, setKnown] = useState<{ key?: string; last?: T; problem?: Problem }>({});
  useLayoutEffect(() => {
    if (key === undefined || key === known.key) return;
    let isWanted = true;
    ask().then(
      (last) => isWanted && setKnown({ key, last }),
      (error) => {
        if (isWanted && !(error instanceof Cancelled)) setKnown({ key, problem: problemOf(error) });
      },
    );
    return () => {
      isWanted = false;
      slow?.cancel();
    };
  }, [key]);
  if (key === undefined || key !== known.key) return { isWorking: !!key, last: known.last };
  return { value: known.last, problem: known.problem, isWorking: false, last: known.last };
}
