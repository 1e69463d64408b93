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
  #worker = this.#newWorker();
  /** Who waits for each job that the worker has been sent, oldest first. */
  readonly #waiting: ((reply: string | null) => void)[] = [];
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
    // These jobs are not sent behind an earlier one, whose worker may be replaced. They do not wait for each other.
    const earlier = this.#idle;
    return async (job, given, file = new Uint8Array()) => {
      const turn = earlier.then(() => this.#run(JSON.stringify({ job, ...given }), file, signal));
      this.#idle = this.#idle.then(() => turn);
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
    return new Promise((resolve) => {
      const giveUp = () => this.#waiting.includes(resolve) && this.#replaceWorker();
      signal.addEventListener("abort", () => setTimeout(giveUp, GRACE_MS));
      this.#waiting.push(resolve);
      this.#worker.postMessage({ module: this.#module, request, file });
    });
  }

  #newWorker(): Worker {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }) => (data === null ? this.#replaceWorker() : this.#waiting.shift()?.(data));
    worker.onerror = () => this.#waiting.length > 0 && this.#replaceWorker();
    return worker;
  }

  #replaceWorker(): void {
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = this.#newWorker();
    for (const resolve of this.#waiting.splice(0)) resolve(null);
  }
}
