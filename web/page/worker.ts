import { initSync, reply } from "../dist/glue/sissa_web.js";
import type { Order } from "./protocol.ts";

/** The page hears of progress at most this often. */
const PROGRESS_MS = 100;

let lastTold = 0;

// The module calls this by its global name.
Object.assign(self, {
  reportProgress(done: number, total: number) {
    if (performance.now() < lastTold + PROGRESS_MS) return;
    lastTold = performance.now();
    postMessage([done, total]);
  },
});

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  try {
    initSync({ module: data.module });
    postMessage(reply(data.request, data.file));
  } catch (error) {
    console.warn(error);
    postMessage(null);
  }
});
