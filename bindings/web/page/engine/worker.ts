// Does tasks with the engine. Its first message is the engine's bytes.

import { load, SimstatsError } from "simstats/core";
import { type Order, type Reply, TASKS } from "./tasks";

let loading: Promise<void> | undefined;

async function reply({ task, inputs }: Order): Promise<Reply> {
  try {
    await loading;
    return { answer: (TASKS[task] as (...inputs: unknown[]) => unknown)(...inputs) };
  } catch (error) {
    if (error instanceof SimstatsError) return { refusal: error.message, field: error.field };
    return { crash: String(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<ArrayBuffer | Order>): Promise<void> => {
  if (data instanceof ArrayBuffer) loading = load(data);
  else self.postMessage(await reply(data));
};
