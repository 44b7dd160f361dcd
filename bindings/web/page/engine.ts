// The engine, on a worker of its own, so that no call freezes the page.

import type { Call, Reply } from "./messages";
import { language, say } from "./texts";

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

export class Engine {
  private worker?: Worker;
  private cancelCall?: () => void;

  /** Gives a text for each form. A call that is still under way is cancelled. */
  call(call: Call): Promise<string[]> {
    this.cancel();
    return new Promise<string[]>((resolve, reject) => {
      const cancelCall = (): void => reject(new Cancelled());
      this.cancelCall = cancelCall;
      bytes ??= unpacked();
      bytes.then((engine) => {
        if (this.cancelCall !== cancelCall) return;
        const worker = this.started(engine);
        worker.onerror = (): void => reject(new Error(say("oldBrowser")));
        worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
          this.cancelCall = undefined;
          if ("texts" in data) resolve(data.texts);
          else reject(new Error(data.error));
        };
        worker.postMessage({ ...call, words: [...call.words, "--lang", language()] });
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
