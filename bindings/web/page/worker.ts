// Answers calls with the engine. Its first message is the engine's bytes.

import { initSync, Request } from "../generated/simstats_web.js";
import type { Call, Reply } from "./messages";

async function answer(call: Call): Promise<string[]> {
  let request = new Request(call.words);
  for (const input of call.inputs ?? []) {
    request = request.input(new Uint8Array(await new Blob([input]).arrayBuffer()));
  }
  if (call.range) request = request.range(BigInt(call.range[0]), BigInt(call.range[1]));
  if (call.forms[0] === "steps") return [request.next_steps()];
  const response = request.respond();
  const texts = call.forms.map((form) => response.render(form));
  response.free();
  return texts;
}

self.onmessage = async ({ data }: MessageEvent<ArrayBuffer | Call>): Promise<void> => {
  if (data instanceof ArrayBuffer) {
    initSync({ module: data });
    return;
  }
  const reply: Reply = await answer(data).then(
    (texts) => ({ texts }),
    (error: Error) => ({ error: error.message }),
  );
  self.postMessage(reply);
};
