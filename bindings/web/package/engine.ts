// The boundary with the WebAssembly engine: loading it, converting options, results and errors, and
// bounding its memory.

import init, { EngineError, initSync } from "../generated/simstats_web.js";
import type { CommonOptions } from "./options.js";

/** The error for invalid options or input. Its message is one sentence. */
export class SimstatsError extends Error {
  override name = "SimstatsError";
  /** The option that caused the error, spelled as its flag: "hand-size". */
  readonly field?: string;

  constructor(message: string, field?: string) {
    super(message);
    this.field = field;
  }
}

let isLoaded = false;
let bundledBytes: (() => Uint8Array) | undefined;

/**
 * Loads the engine from simstats/engine.wasm, given as bytes or as the result of `fetch`. Only
 * users of simstats/core need to call this.
 */
export async function load(engine: ArrayBuffer | ArrayBufferView | object): Promise<void> {
  await init({ module_or_path: engine as BufferSource });
  isLoaded = true;
}

/**
 * Defers loading the engine to its first use. A top-level await would break `require` and many
 * bundlers, and would lose a worker's first message.
 */
export function loadWhenNeeded(bytes: () => Uint8Array): void {
  bundledBytes = bytes;
}

/** Runs `work` with the engine loaded, and rethrows the engine's errors as `SimstatsError`. */
export function withEngine<T>(work: () => T): T {
  if (!isLoaded) {
    if (!bundledBytes) throw new SimstatsError("simstats/core needs `await load(engine)` first");
    initSync({ module: bundledBytes() as BufferSource });
    isLoaded = true;
  }
  try {
    return work();
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const { message, field } = error;
    error.free();
    throw new SimstatsError(message, field);
  }
}

/** Encodes a command and its options as the JSON that the engine reads. */
export function requestJson(command: string, given: CommonOptions): string {
  const { labels, quiet: _, ...options } = given;
  const splitWords = (name: string, mark: string): string =>
    name.replace(/[A-Z]/g, (big) => mark + big.toLowerCase());
  const fields = Object.entries(options).map(([name, value]) => {
    const refuse = (cause: string): never => {
      throw new SimstatsError(`invalid value for '${name}': ${cause}`, splitWords(name, "-"));
    };
    return [splitWords(name, "_"), serialisable(value, refuse)];
  });
  return JSON.stringify({ command, fields: Object.fromEntries(fields), labels, camel_case: true });
}

/**
 * Prepares a value for JSON, which would drop a function, throw at a bigint, and turn NaN into
 * null, which the engine takes for an absent option.
 */
function serialisable(value: unknown, refuse: (cause: string) => never): unknown {
  switch (typeof value) {
    case "function":
    case "symbol":
      return refuse(`give text, not a ${typeof value}`);
    case "bigint":
      return String(value);
    case "number":
      if (!Number.isFinite(value)) return String(value);
      if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
      return refuse("a number this large has lost digits; give a bigint or text");
    case "object":
      if (value === null || !(Symbol.iterator in value)) return value;
      return Array.from(value as Iterable<unknown>, (item) => serialisable(item, refuse));
    default:
      return value;
  }
}

export function camel(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** Parses the engine's JSON, and converts its keys to camel case. */
export function parseJson<T>(json: string): T {
  return JSON.parse(json, (_, value: unknown) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [camel(name), item]));
  });
}

/** The given seed, or else a random one, since the engine has no source of entropy. */
export function seedOr<T>(given: T | null | undefined): T | number {
  return isGiven(given) ? given : crypto.getRandomValues(new Uint32Array(1))[0];
}

/** Whether an option is present. The engine takes null and false for absent. */
export function isGiven<T>(value: T | null | undefined): value is T {
  return value !== undefined && value !== null && value !== false;
}

/**
 * A cache that frees all but the most recently used WebAssembly objects, and rebuilds the others on
 * demand. The garbage collector does not see their memory, and runs no finalizer during a busy
 * loop. The function that builds an object is also its key.
 */
export class LruCache<T extends { free(): void }> {
  readonly #live = new Map<() => T, T>();

  constructor(readonly size: number) {}

  /** The cached object of `make`. If there is none, `first` is cached, or else a new one. */
  get(make: () => T, first?: T): T {
    const object = this.#live.get(make) ?? first ?? make();
    this.#live.delete(make);
    this.#live.set(make, object);
    if (this.#live.size > this.size) this.release(this.#live.keys().next().value as () => T);
    return object;
  }

  release(make: () => T): void {
    this.#live.get(make)?.free();
    this.#live.delete(make);
  }
}
