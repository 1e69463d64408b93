import { initSync, reply } from "../dist/glue/sissa_web.js";
import type { Order } from "./protocol.ts";

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  try {
    initSync({ module: data.module });
    postMessage(reply(data.request, data.file));
  } catch (error) {
    console.warn(error);
    postMessage(null);
  }
});
