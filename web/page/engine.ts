// Runs the library in a worker, one job at a time. A page opened from a file may fetch nothing, so the build puts the
// worker's code and the module inside the page.

import { XzReadableStream } from "xz-decompress";
import { type Fault, type Jobs, Refusal } from "./protocol.ts";
import { language, say } from "./words.ts";

declare const WORKER_SOURCE: string;

/** How long a job that is no longer wanted may go on before its worker is replaced. */
const GRACE_MS = 50;

export type Progress = (done: number, total: number) => void;

export type Ask = <Job extends keyof Jobs>(
  job: Job,
  given: Jobs[Job][0],
  file?: Uint8Array,
  progress?: Progress,
) => Promise<Jobs[Job][1]>;

function crash(): Fault {
  return {
    message: say("this needs more memory, or deeper nesting, than the browser allows"),
    hint: say("try a smaller part of it"),
  };
}

export class Engine {
  readonly #module: WebAssembly.Module;
  readonly #script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  #worker = this.#newWorker();
  /** Who waits for each job that the worker has been sent, oldest first. */
  readonly #waiting: { resolve: (reply: string | null) => void; progress: Progress }[] = [];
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
    return async (job, given, file = new Uint8Array(), progress = () => {}) => {
      const turn = earlier.then(() =>
        this.#run(JSON.stringify({ job, language: language(), ...given }), file, signal, progress),
      );
      this.#idle = this.#idle.then(() => turn);
      const text = await turn;
      signal.throwIfAborted();
      const reply = text === null ? { fault: crash() } : JSON.parse(text);
      if (reply.fault) throw new Refusal(reply.fault);
      return reply;
    };
  }

  /** The reply, or null if the job was given up or it crashed. Either leaves the module's memory unfit for use. */
  async #run(request: string, file: Uint8Array, signal: AbortSignal, progress: Progress): Promise<string | null> {
    if (signal.aborted) return null;
    return new Promise((resolve) => {
      const waiter = { resolve, progress };
      const giveUp = () => this.#waiting.includes(waiter) && this.#replaceWorker();
      signal.addEventListener("abort", () => setTimeout(giveUp, GRACE_MS));
      this.#waiting.push(waiter);
      this.#worker.postMessage({ module: this.#module, request, file });
    });
  }

  #newWorker(): Worker {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }: MessageEvent<string | [number, number] | null>) => {
      if (data === null) this.#replaceWorker();
      else if (typeof data === "string") this.#waiting.shift()?.resolve(data);
      else this.#waiting[0]?.progress(...data);
    };
    worker.onerror = () => this.#waiting.length > 0 && this.#replaceWorker();
    return worker;
  }

  #replaceWorker(): void {
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = this.#newWorker();
    for (const { resolve } of this.#waiting.splice(0)) resolve(null);
  }
}
