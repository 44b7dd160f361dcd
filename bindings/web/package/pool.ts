// Bounds the engine's memory, which the garbage collector does not see and a busy loop never frees.

interface Native {
  free(): void;
}

/** Keeps the engine's objects that were used last. Any other is made again when it is next needed. */
export class Pool<T extends Native> {
  readonly #live = new Map<() => T, T>();

  constructor(readonly size: number) {}

  /** The object that `make` gave before, or gives now. A `first` one spares that work. */
  get(make: () => T, first?: T): T {
    const native = this.#live.get(make) ?? first ?? make();
    this.#live.delete(make);
    this.#live.set(make, native);
    if (this.#live.size > this.size) this.release(this.#live.keys().next().value as () => T);
    return native;
  }

  release(make: () => T): void {
    this.#live.get(make)?.free();
    this.#live.delete(make);
  }
}
