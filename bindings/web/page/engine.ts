// The main thread's side of the engine: a client for one Web Worker, so that no task freezes the
// page, and the hooks through which components use it.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { say } from "./texts";
import type { Order, Reply, Tasks } from "./worker";

declare const PACKED_ENGINE: string;
declare const WORKER_SCRIPT: string;

/** The end of a task that was cut short. It is no fault. */
export class Cancelled extends Error {}

/** A question that has no answer, and the field that is to blame if one is. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

interface Job {
  order: Order;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

let bytes: Promise<ArrayBuffer> | undefined;
let script: string | undefined;

function unpacked(): Promise<ArrayBuffer> {
  const letters = atob(PACKED_ENGINE);
  const packed = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export class Engine {
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;

  /** A task waits for the one under way, and takes the place of any other that waits. */
  do<Name extends keyof Tasks>(
    task: Name,
    ...inputs: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    return new Promise((resolve, reject) => {
      this.waiting?.reject(new Cancelled());
      this.waiting = { order: { task, inputs }, resolve, reject };
      bytes ??= unpacked();
      bytes.then((engine) => this.startNext(engine)).catch(reject);
    });
  }

  /** A busy worker hears nothing, so it is ended, and the next task starts another. */
  cancel(): void {
    if (this.running) this.end();
    for (const job of [this.running, this.waiting]) job?.reject(new Cancelled());
    this.running = this.waiting = undefined;
  }

  /** Gives the worker's memory back. */
  end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private startNext(engine: ArrayBuffer): void {
    if (this.running || !this.waiting) return;
    if (!this.worker) {
      script ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
      this.worker = new Worker(script);
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.finish(data, engine);
      this.worker.onerror = ({ message }) => this.finish({ crash: message }, engine);
      this.worker.postMessage(engine);
    }
    this.running = this.waiting;
    this.waiting = undefined;
    this.worker.postMessage(this.running.order);
  }

  private finish(reply: Reply, engine: ArrayBuffer): void {
    if ("answer" in reply) this.running?.resolve(reply.answer);
    else if ("refusal" in reply) this.running?.reject(new Refused(reply.refusal, reply.field));
    else {
      this.end();
      this.running?.reject(new Error(reply.crash));
    }
    this.running = undefined;
    this.startNext(engine);
  }
}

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
