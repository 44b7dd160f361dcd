// A run, whose games are played in chunks on one worker for each core, and merged in order.

import type { Headlines } from "simstats/core";
import { Cancelled, Engine, localised } from "../engine";
import { localeOptions } from "../texts";
import type { Question } from "../worker";

const FIRST_CHUNK = 10;
const CHUNK_MILLISECONDS = 200;
/** The length in characters above which a report, such as one with groups, is slow to merge. */
const LONG_REPORT = 30_000;
const MAX_WORKERS = 16;

/** The report of one chunk, and the number of the chunk's last game. */
interface Part {
  csv: string;
  last: number;
}

export class Run {
  /** The merged report of the games so far, from game 1 with no gap. */
  csv = "";
  /** The report's headlines after each merge. */
  history: Headlines[] = [];
  notes: string[] = [];
  isPlaying = true;
  private engines = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 1, MAX_WORKERS) },
    () => new Engine(),
  );
  private merger = new Engine();
  private waiting = new Map<number, Part>();
  private merging: Promise<void> = Promise.resolve();
  private next = 2;
  private isStopped = false;

  constructor(
    readonly question: Question,
    private onProgress: () => void,
  ) {}

  get played(): number {
    return this.history.at(-1)?.games ?? 0;
  }

  get planned(): number {
    return this.history[0]?.planned ?? 1;
  }

  /** Plays until the games are done or the run is stopped. */
  async play(): Promise<void> {
    try {
      // The report of game 1 tells how many games are planned.
      await this.merge(1, await this.chunk(this.engines[0], 1, 1));
      await Promise.all(this.engines.map((engine) => this.work(engine)));
    } catch (error) {
      this.stop();
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      await this.merging.finally(() => {
        for (const engine of [...this.engines, this.merger]) engine.end();
        this.isPlaying = false;
        this.onProgress();
      });
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const engine of this.engines) engine.cancel();
  }

  private get isMergeSlow(): boolean {
    return this.csv.length > LONG_REPORT;
  }

  /** Plays chunks on one worker, and sizes each to take about `CHUNK_MILLISECONDS`. */
  private async work(engine: Engine): Promise<void> {
    let size = FIRST_CHUNK;
    let quickest = Number.POSITIVE_INFINITY;
    while (this.next <= this.planned && !this.isStopped) {
      const first = this.next;
      const last = Math.min(first + size - 1, this.planned);
      this.next = last + 1;
      const start = performance.now();
      const part = await this.chunk(engine, first, last);
      const taken = performance.now() - start + 1;
      // Allow for the fixed cost of a chunk: a phone can take longer to write a report of many
      // groups than a chunk should last.
      quickest = Math.min(quickest, taken);
      const fitting = (size * (CHUNK_MILLISECONDS + 2 * quickest)) / taken;
      // Early chunks stay small, to give the convergence chart points, unless merging is slow.
      const growth = this.isMergeSlow ? 3 : 1 / 3;
      size = Math.ceil(Math.min(fitting, Math.max(FIRST_CHUNK, this.next * growth)));
      this.merge(first, part);
    }
  }

  private async chunk(engine: Engine, first: number, last: number): Promise<Part> {
    const { csv, notes } = await engine.run("part", localised(this.question), [first, last]);
    this.notes = notes;
    return { csv, last };
  }

  /** Takes the next part in order, or all that are ready in order if merging is slow. */
  private takeDue(): string[] {
    const parts: string[] = [];
    let due = this.played + 1;
    for (let part = this.waiting.get(due); part; part = this.waiting.get(due)) {
      this.waiting.delete(due);
      parts.push(part.csv);
      due = part.last + 1;
      if (!this.isMergeSlow) break;
    }
    return parts;
  }

  private merge(first: number, part: Part): Promise<void> {
    this.waiting.set(first, part);
    this.merging = this.merging.then(async () => {
      for (let parts = this.takeDue(); parts.length > 0; parts = this.takeDue()) {
        const all = this.csv ? [this.csv, ...parts] : parts;
        const merged = await this.merger.run("merge", all, localeOptions());
        this.csv = merged.csv;
        this.history.push(merged.headlines);
        this.onProgress();
      }
    });
    return this.merging;
  }
}
