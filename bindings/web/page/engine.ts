// The main thread's side of the engine: a client for one Web Worker, so that no task freezes the
// page, and the hooks through which components use it.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { localeOptions, say } from "./texts";
import type { Question, Reply, TaskCall, Tasks } from "./worker";

declare const PACKED_ENGINE: string;
declare const WORKER_SCRIPT: string;

/** The rejection of a task that was cancelled. The page shows no error for it. */
export class Cancelled extends Error {}

/** An error to show to the user, and the field that caused it, if one did. */
export class TaskError extends Error {
  constructor(
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

interface Job {
  call: TaskCall;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

let bytes: Promise<ArrayBuffer> | undefined;
let script: string | undefined;

function decompressEngine(): Promise<ArrayBuffer> {
  const letters = atob(PACKED_ENGINE);
  const packed = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** A client for one worker, which starts at the first task. */
export class Engine {
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;

  /** Runs a task after the current one. The queue holds one task, so any other is cancelled. */
  run<Name extends keyof Tasks>(
    task: Name,
    ...inputs: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    return new Promise((resolve, reject) => {
      this.waiting?.reject(new Cancelled());
      this.waiting = { call: { task, inputs }, resolve, reject };
      bytes ??= decompressEngine();
      bytes.then((engine) => this.startNext(engine)).catch(reject);
    });
  }

  /** Cancels all tasks. A busy worker reads no messages, so it is terminated and later replaced. */
  cancel(): void {
    if (this.running) this.terminate();
    for (const job of [this.running, this.waiting]) job?.reject(new Cancelled());
    this.running = this.waiting = undefined;
  }

  /** Cancels all tasks, and frees the worker's memory. */
  end(): void {
    this.cancel();
    this.terminate();
  }

  private terminate(): void {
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
    this.worker.postMessage(this.running.call);
  }

  private finish(reply: Reply, engine: ArrayBuffer): void {
    if ("result" in reply) this.running?.resolve(reply.result);
    else if ("error" in reply) this.running?.reject(new TaskError(reply.error, reply.field));
    else {
      this.terminate();
      this.running?.reject(new Error(reply.crash));
    }
    this.running = undefined;
    this.startNext(engine);
  }
}

export interface AsyncResult<T> {
  value?: T;
  error?: TaskError;
  isWorking: boolean;
  /** The most recent value, even if its input has changed since. */
  last?: T;
}

/** The error to show. A crash is the page's own fault, unless the browser says that memory ran out. */
export function toTaskError(error: unknown): TaskError {
  if (error instanceof TaskError) return error;
  return new TaskError(say(/out of memory|allocat/i.test(String(error)) ? "noMemory" : "failed"));
}

/** An engine that lives as long as the calling component. */
export function useEngine(): Engine {
  const [engine] = useState(() => new Engine());
  useEffect(() => () => engine.end(), [engine]);
  return engine;
}

/**
 * Calls `run` whenever `input` changes as JSON, unless `input` is falsy. The `slow` engine, if
 * given, is cancelled as soon as its result is out of date. Between two tasks, `run` must call
 * `goOn`, which throws by then: a task that is out of date would displace a newer one.
 */
export function useAsync<T>(
  input: unknown,
  run: (goOn: () => void) => Promise<T>,
  slow?: Engine,
): AsyncResult<T> {
  const key = input ? JSON.stringify(input) : undefined;
  const [known, setKnown] = useState<{ key?: string; last?: T; error?: TaskError }>({});
  useLayoutEffect(() => {
    if (key === undefined || key === known.key) return;
    let isWanted = true;
    run(() => {
      if (!isWanted) throw new Cancelled();
    }).then(
      (last) => isWanted && setKnown({ key, last }),
      (error) => {
        if (isWanted && !(error instanceof Cancelled)) setKnown({ key, error: toTaskError(error) });
      },
    );
    return () => {
      isWanted = false;
      slow?.cancel();
    };
  }, [key]);
  if (key === undefined || key !== known.key) return { isWorking: !!key, last: known.last };
  return { value: known.last, error: known.error, isWorking: false, last: known.last };
}

/** Adds the page's language and labels to a question's options. */
export function localised(question: Question): Question {
  return { ...question, options: { ...question.options, ...localeOptions() } };
}
