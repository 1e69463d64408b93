// The requests and replies of `src/web`. Fields named `html`, `parts`, `subject`, `details` and `mathml` are markup in
// which the engine has escaped the user's text. Every other string is plain text.

type Tone = "good" | "bad" | "unsure";

export interface Card {
  verdict: string | null;
  tone: Tone | null;
  subject: string;
  details: string;
  sections: Section[];
  latex: string;
  method: string | null;
  plot: Plot | null;
  advice: Advice | null;
  downloads: { name: string; bytes: number[] }[];
  /** The marks of the lines of some working. */
  lines: { number: number; tone: Tone }[];
}

export interface Section {
  title: string;
  /** Shown one after another, as the reader asks for more. */
  parts: string[];
  language: string;
  folded: boolean;
}

/** What the reader may want to do next. */
export type Advice =
  | { kind: "correction" | "proof" | "identity" | "longer" | "sequence"; text: string }
  | { kind: "simpler" | "help" | "question" }
  | { kind: "column"; names: string[] };

export interface Settings {
  methods: string[];
  fileBytes: number;
}

export interface Plot {
  letter: string;
  keeping: string;
  discrete: boolean;
  at: number;
  names: [string, string];
  points: [number, number | null, number | null][];
}

export interface Fault {
  message: string;
  hint?: string | null;
  /** The text before the fault, the text at it, and the text after it. */
  place?: [string, string, string] | null;
  advice?: Advice | null;
}

export interface Topic {
  title: string;
  formulas: { name: string; text: string; mathml: string }[];
}

export interface Piece {
  rank: number;
  number: string;
  rows: string[];
}

type Nothing = Record<string, never>;

/** For each job, what it is given and what it gives back. */
export interface Jobs {
  settings: [Nothing, Settings];
  read: [{ text: string }, Card];
  formula: [{ text: string; method: string; seconds: number | null }, Card];
  methods: [{ text: string }, { methods: string[] }];
  fit: [{ text: string; from: number | null }, Card];
  proof: [{ text: string }, Card];
  decode: [{ name: string }, { text: string }];
  /** The bytes hold the files one after another. With no files they are pasted text. */
  document: [{ files: { name: string; size: number; fault: string | null }[] }, Card];
  answers: [{ question: string | null; column: string | null; key: string | null }, Card];
  worksheet: [{ text: string; variants: number; seed: number; key: boolean }, Card];
  library: [Nothing, { topics: Topic[] }];
  board: [{ rows: number; columns: number }, { html: string }];
  gallery: [{ cells: number }, { pieces: Piece[]; oneSided: number; fixed: number }];
  piece: [{ piece: string }, Card];
}

/**
 * A message to the worker. It answers with the reply as JSON text, or with null if the module trapped. Before that it
 * may send pairs of numbers: how much is done, and of how much.
 */
export interface Order {
  module: WebAssembly.Module;
  request: string;
  file: Uint8Array;
}

/** Input that the engine, or the page, turned down. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}
