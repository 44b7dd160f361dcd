// Shares a run's games among the workers, and has the engine merge what they bring.

import type { Headlines } from "simstats/core";
import { Cancelled, Engine } from "../engine";
import { wording } from "../texts";
import type { Question } from "../worker";
import { worded } from "./question";

const FIRST_CHUNK = 10;
const CHUNK_MILLISECONDS = 200;
/** Reports of more characters, as those with groups, are slow to merge. */
const LONG_REPORT = 30_000;
const MOST_WORKERS = 16;

/** The report of some games, up to the `last`. */
interface Part {
  csv: string;
  last: number;
}

export class Run {
  /** The report of the games from the first on, with no gap. */
  csv = "";
  /** Its headlines, each time that it grew. */
  history: Headlines[] = [];
  notes: string[] = [];
  isPlaying = true;
  private players = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) },
    () => new Engine(),
  );
  private clerk = new Engine();
  private waiting = new Map<number, Part>();
  private merging: Promise<void> = Promise.resolve();
  private next = 2;
  private isStopped = false;

  constructor(
    readonly question: Question,
    private onGrowth: () => void,
  ) {}

  get played(): number {
    return this.history.at(-1)?.games ?? 0;
  }

  get planned(): number {
    return this.history[0]?.planned ?? 1;
  }

  /** Ends when all the games are played, or the run is stopped. */
  async play(): Promise<void> {
    try {
      // The engine says how many games the question asks for.
      await this.merge(1, await this.chunk(this.players[0], 1, 1));
      await Promise.all(this.players.map((player) => this.work(player)));
    } catch (error) {
      this.stop();
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      await this.merging.finally(() => {
        for (const engine of [...this.players, this.clerk]) engine.end();
        this.isPlaying = false;
        this.onGrowth();
      });
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const player of this.players) player.cancel();
  }

  private get isMergeSlow(): boolean {
    return this.csv.length > LONG_REPORT;
  }

  private async work(player: Engine): Promise<void> {
    let size = FIRST_CHUNK;
    let quickest = Number.POSITIVE_INFINITY;
    while (this.next <= this.planned && !this.isStopped) {
      const first = this.next;
      const last = Math.min(first + size - 1, this.planned);
      this.next = last + 1;
      const start = performance.now();
      const part = await this.chunk(player, first, last);
      const taken = performance.now() - start + 1;
      // A report of many groups can take a phone longer to write than a chunk should last.
      quickest = Math.min(quickest, taken);
      const fitting = (size * (CHUNK_MILLISECONDS + 2 * quickest)) / taken;
      // Early chunks stay small beside the games before them, for the chart's sake, if that is cheap.
      const growth = this.isMergeSlow ? 3 : 1 / 3;
      size = Math.ceil(Math.min(fitting, Math.max(FIRST_CHUNK, this.next * growth)));
      this.merge(first, part);
    }
  }

  private async chunk(player: Engine, first: number, last: number): Promise<Part> {
    const { csv, notes } = await player.do("part", worded(this.question, wording()), [first, last]);
    this.notes = notes;
    return { csv, last };
  }

  /** The next part, which makes a point of the chart. Where merging is slow, all that are ready. */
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
        const merged = await this.clerk.do("merge", all, wording());
        this.csv = merged.csv;
        this.history.push(merged.headlines);
        this.onGrowth();
      }
    });
    return this.merging;
  }
}
