// Runs the library in a worker, one job at a time. A page opened from a file may fetch nothing, so the build puts the
// worker's code and the module inside the page.

import { XzReadableStream } from "xz-decompress";
import { type Fault, type Jobs, Refusal } from "./protocol.ts";

declare const WORKER_SOURCE: string;

/** How long a job that is no longer wanted may go on before its worker is replaced. */
const GRACE_MS = 50;

const CRASH: Fault = {
  message: "this needs more memory, or deeper nesting, than the browser allows",
  hint: "the command-line program has more room",
};

export type Ask = <Job extends keyof Jobs>(job: Job, given: Jobs[Job][0], file?: Uint8Array) => Promise<Jobs[Job][1]>;

export class Engine {
  readonly #module: WebAssembly.Module;
  readonly #script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  #worker = new Worker(this.#script);
  #idle: Promise<unknown> = Promise.resolve();

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Starts the engine from its module, packed by xz and in base 64. */
  static async start(packed: string): Promise<Engine> {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    const unpacked = new XzReadableStream(new Blob([bytes]).stream());
    return new Engine(await WebAssembly.compile(await new Response(unpacked).arrayBuffer()));
  }

  /** A way to ask for jobs that are wanted only until the signal. A fault is thrown as a `Refusal`. */
  until(signal: AbortSignal): Ask {
    return async (job, given, file = new Uint8Array()) => {
      const turn = this.#idle.then(() => this.#run(JSON.stringify({ job, ...given }), file, signal));
      this.#idle = turn;
      const text = await turn;
      signal.throwIfAborted();
      const reply = text === null ? { fault: CRASH } : JSON.parse(text);
      if (reply.fault) throw new Refusal(reply.fault);
      return reply;
    };
  }

  /** The reply, or null if the job was given up or it crashed. Either leaves the module's memory unfit for use. */
  async #run(request: string, file: Uint8Array, signal: AbortSignal): Promise<string | null> {
    if (signal.aborted) return null;
    const finished = new AbortController();
    const reply = await new Promise<string | null>((resolve) => {
      const meanwhile = { signal: finished.signal };
      this.#worker.addEventListener("message", (event) => resolve(event.data), meanwhile);
      this.#worker.addEventListener("error", () => resolve(null), meanwhile);
      signal.addEventListener("abort", () => setTimeout(() => resolve(null), GRACE_MS), meanwhile);
      this.#worker.postMessage({ module: this.#module, request, file });
    });
    finished.abort();
    if (reply === null) {
      this.#worker.terminate();
      this.#worker = new Worker(this.#script);
    }
    return reply;
  }
}
