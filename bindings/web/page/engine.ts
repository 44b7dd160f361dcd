// The engine, on a worker of its own, so that no call freezes the page.

import type { Call, Forms, Reply } from "./messages";
import { labels, language, say } from "./texts";

declare const PACKED_ENGINE: string;
declare const WORKER_SCRIPT: string;

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
let bytes: Promise<ArrayBuffer> | undefined;

function unpacked(): Promise<ArrayBuffer> {
  const packed = new Blob([Uint8Array.from(atob(PACKED_ENGINE), (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** The end of a call that was cut short. It is no fault. */
export class Cancelled extends Error {}

/** A question that the engine refused, and the field that is to blame if one is. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

export class Engine {
  private worker?: Worker;
  private cancelCall?: () => void;

  /** Gives the answer in each form. A call that is still under way is cancelled. */
  call<Form extends keyof Forms>(call: Call<Form>): Promise<Pick<Forms, Form>> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const cancelCall = (): void => reject(new Cancelled());
      this.cancelCall = cancelCall;
      bytes ??= unpacked();
      bytes.then((engine) => {
        if (this.cancelCall !== cancelCall) return;
        const worker = this.started(engine);
        worker.onerror = (): void => reject(new Error(say("oldBrowser")));
        worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
          this.cancelCall = undefined;
          if ("answer" in data) resolve(data.answer as Forms);
          else reject(new Refused(data.error, data.field));
        };
        const fields = { ...call.fields, lang: language() };
        worker.postMessage({ ...call, fields, labels: labels() });
      }, reject);
    });
  }

  /** A busy worker hears nothing, so it is ended, and the next call starts another. */
  cancel(): void {
    if (!this.cancelCall) return;
    this.worker?.terminate();
    this.cancelCall();
    this.worker = this.cancelCall = undefined;
  }

  private started(engine: ArrayBuffer): Worker {
    if (!this.worker) {
      this.worker = new Worker(script);
      this.worker.postMessage(engine);
    }
    return this.worker;
  }
}
