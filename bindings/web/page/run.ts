// Shares a run's games among the workers, and has the engine merge what they bring.

import { Cancelled, Engine } from "./engine";
import type { Headlines, Question } from "./messages";

const FIRST_CHUNK = 10;
const CHUNK_MILLISECONDS = 200;
const MOST_WORKERS = 16;

const players = Array.from(
  { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) },
  () => new Engine(),
);
const clerk = new Engine();

export class Run {
  /** The report of the games from the first on, with no gap. */
  csv = "";
  /** Its headlines, each time that it grew. */
  history: Headlines[] = [];
  private waiting = new Map<number, string>();
  private merging: Promise<void> = Promise.resolve();
  private next = 2;
  private isStopped = false;

  constructor(
    readonly question: Question,
    private onGrowth: () => void,
  ) {}

  /** Ends when all the games are played, or the run is stopped. */
  async play(): Promise<void> {
    try {
      // The engine says how many games the question asks for.
      const first = await this.chunk(players[0], 1, 1);
      await this.merge(1, first);
      await Promise.all(players.map((player) => this.work(player)));
    } catch (error) {
      this.stop();
      if (!(error instanceof Cancelled)) throw error;
    } finally {
      await this.merging;
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const player of players) player.cancel();
  }

  private async work(player: Engine): Promise<void> {
    const planned = this.history[0].planned;
    let size = FIRST_CHUNK;
    while (this.next <= planned && !this.isStopped) {
      const [first, last] = [this.next, Math.min(this.next + size - 1, planned)];
      this.next = last + 1;
      const start = performance.now();
      const csv = await this.chunk(player, first, last);
      const fitting = (size * CHUNK_MILLISECONDS) / (performance.now() - start + 1);
      // Early chunks stay small beside the games before them, for the chart's sake.
      size = Math.ceil(Math.min(fitting, Math.max(FIRST_CHUNK, this.next / 3)));
      this.merge(first, csv);
    }
  }

  private async chunk(player: Engine, first: number, last: number): Promise<string> {
    return (await player.call({ ...this.question, forms: ["csv"], range: [first, last] })).csv;
  }

  private merge(first: number, csv: string): Promise<void> {
    this.waiting.set(first, csv);
    this.merging = this.merging.then(async () => {
      for (;;) {
        const due = (this.history.at(-1)?.games ?? 0) + 1;
        const part = this.waiting.get(due);
        if (!part) return;
        this.waiting.delete(due);
        const inputs = this.csv ? [this.csv, part] : [part];
        const fields = { reports: inputs.map((_, index) => `${index}.csv`), partial: true };
        const merged = await clerk.call({
          command: "merge",
          fields,
          inputs,
          forms: ["csv", "headlines"],
        });
        this.csv = merged.csv;
        this.history.push(merged.headlines);
        this.onGrowth();
      }
    });
    return this.merging;
  }
}
