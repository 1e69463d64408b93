// The requests and replies of `src/web`. Fields named `html`, `subject`, `details` and `mathml` are markup in
// which the engine has escaped the user's text. Every other string is plain text.

export interface Card {
  verdict: string | null;
  tone: "good" | "bad" | "unsure" | null;
  subject: string;
  details: string;
  sections: { title: string; html: string; language: string; folded: boolean }[];
  latex: string;
  method: string | null;
  plot: Plot | null;
  offer: { label: string; text: string } | null;
  csv: string | null;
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
  settings: [Nothing, { methods: string[]; fileBytes: number }];
  read: [{ text: string }, Card];
  formula: [{ text: string; method: string; language: string }, Card];
  methods: [{ text: string }, { methods: string[] }];
  fit: [{ text: string; from: number | null }, Card];
  proof: [{ text: string }, Card];
  decode: [Nothing, { text: string }];
  document: [{ name: string | null }, Card];
  answers: [{ question: string; column: string | null }, Card];
  library: [Nothing, { topics: Topic[] }];
  board: [{ rows: number; columns: number }, { html: string }];
  gallery: [{ cells: number }, { pieces: Piece[]; oneSided: number; fixed: number }];
  piece: [{ piece: string }, Card];
}

/** A message to the worker. It answers with the reply as JSON text, or with null if the module trapped. */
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
