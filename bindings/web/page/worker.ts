// Answers calls with the engine. Its first message is the engine's bytes.

import { initSync, Request } from "../generated/simstats_web.js";
import type { Call, Forms, Reply } from "./messages";

async function answer(call: Call): Promise<Partial<Forms>> {
  const { command, fields, labels } = call;
  let request = new Request(JSON.stringify({ command, fields, labels }));
  for (const input of call.inputs ?? []) {
    request = request.input(new Uint8Array(await new Blob([input]).arrayBuffer()));
  }
  if (call.range) request = request.range(BigInt(call.range[0]), BigInt(call.range[1]));
  if (call.forms[0] === "steps") return { steps: JSON.parse(request.next_steps()) };
  const response = request.respond();
  const given = call.forms.map((form) => {
    const isFile = form === "csv" || form === "html";
    return [form, isFile ? response.render(form) : JSON.parse(response.data(form))];
  });
  response.free();
  return Object.fromEntries(given);
}

self.onmessage = async ({ data }: MessageEvent<ArrayBuffer | Call>): Promise<void> => {
  if (data instanceof ArrayBuffer) {
    initSync({ module: data });
    return;
  }
  const reply: Reply = await answer(data).then(
    (answer) => ({ answer }),
    (error: Error & { field?: string }) => ({ error: error.message, field: error.field }),
  );
  self.postMessage(reply);
};
