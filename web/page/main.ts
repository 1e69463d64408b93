// Ties the address, the forms and the views together: any change to a form runs its view again.

import { drawFault } from "./card.ts";
import { find } from "./dom.ts";
import { Engine } from "./engine.ts";
import { linkTo, parseLink, restore, type State, stateOf } from "./link.ts";
import { Refusal } from "./protocol.ts";
import { board } from "./views/board.ts";
import { answers, documents, proof, sequence } from "./views/classroom.ts";
import { formula, setUpFormula } from "./views/formula.ts";
import { library } from "./views/library.ts";
import { polyominoes } from "./views/polyominoes.ts";
import { type View, Visit } from "./visit.ts";

const VIEWS = { formula, sequence, proof, document: documents, answers, library, board, polyominoes };

type ViewName = keyof typeof VIEWS;

class App {
  #name: ViewName = "formula";
  #visit = new AbortController();

  constructor(
    readonly engine: Engine,
    readonly largestFile: number,
  ) {}

  get section(): HTMLElement {
    return find(`[data-view=${this.#name}]`);
  }

  get form(): HTMLFormElement {
    return find("form", this.section);
  }

  get fileField(): HTMLInputElement | null {
    return this.section.querySelector("[type=file]");
  }

  /** Shows what the address says. */
  follow(hash = location.hash): void {
    const { view, state } = parseLink(hash);
    const before = this.section;
    this.#name = Object.hasOwn(VIEWS, view) ? (view as ViewName) : "formula";
    const link = find(`nav [data-to=${this.#name}]`);
    find("nav [aria-current]").removeAttribute("aria-current");
    link.setAttribute("aria-current", "page");
    document.title = `${find("h1", this.section).textContent} · sissa`;
    restore(this.form, state);
    if (state.text) this.dropFile();
    if (before !== this.section) {
      before.hidden = true;
      this.section.hidden = false;
      find("h1", this.section).focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    void this.run();
  }

  go(view: ViewName, state: State): void {
    history.pushState(null, "", linkTo(view, state));
    this.follow();
  }

  dropFile(): void {
    if (this.fileField) this.fileField.value = "";
  }

  async run(): Promise<void> {
    this.#visit.abort();
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    const visit = new Visit(this.section, this.engine.until(signal), signal, this.largestFile);
    const view: View = VIEWS[this.#name];
    visit.output.setAttribute("aria-busy", "true");
    this.remember();
    try {
      await view(visit);
    } catch (error) {
      if (signal.aborted) return;
      visit.show(drawFault(error instanceof Refusal ? error.fault : { message: String(error) }));
    }
    if (!signal.aborted) this.remember();
  }

  /** Writes the form into the address, and into the tab that leads back here. */
  remember(): void {
    const link = linkTo(this.#name, stateOf(this.form));
    find(`nav [data-to=${this.#name}]`).setAttribute("href", link);
    if (link === (location.hash || "#formula")) return;
    try {
      history.replaceState(null, "", link);
    } catch {
      // Browsers limit the length of an address, and how often it changes. The page works without it.
    }
  }

  /** Takes a file that was dropped anywhere to the view that suits it. */
  receive(file: File): void {
    const isSheet = /\.(csv|tsv|xlsx|xls|ods)$/i.test(file.name);
    const isPlain = /\.(txt|tex|md)$/i.test(file.name);
    const staysHere = {
      proof: isPlain,
      sequence: /\.(txt|csv|tsv)$/i.test(file.name),
      answers: /\.txt$/i.test(file.name),
    };
    if (!staysHere[this.#name as keyof typeof staysHere]) {
      const view = isSheet ? "answers" : "document";
      if (view !== this.#name) this.go(view, stateOf(find(`[data-view=${view}] form`)));
    }
    const one = new DataTransfer();
    one.items.add(file);
    if (this.fileField) this.fileField.files = one.files;
    this.fileField?.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function listen(app: App): void {
  addEventListener("hashchange", ({ newURL }) => app.follow(new URL(newURL).hash));
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("input", ({ target }) => {
    // A file and the text box stand in for each other.
    if (target === app.fileField) find<HTMLTextAreaElement>("textarea", app.form).value = "";
    if (target instanceof HTMLTextAreaElement) app.dropFile();
    void app.run();
  });
  for (const example of document.querySelectorAll<HTMLElement>(".examples button")) {
    example.addEventListener("click", () => {
      const { language } = stateOf(app.form);
      app.go(app.section.dataset.view as ViewName, { ...(language && { language }), ...(example.dataset as State) });
    });
  }
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    document.body.classList.remove("dragging");
    if (!file) return;
    event.preventDefault();
    app.receive(file);
  });
}

async function start(): Promise<void> {
  const engine = await Engine.start(find("#module").textContent ?? "");
  const settings = await engine.until(new AbortController().signal)("settings", {});
  const app = new App(engine, settings.fileBytes);
  setUpFormula(settings.methods);
  listen(app);
  // What was typed while the engine started is kept.
  if (location.hash) app.follow();
  else void app.run();
}

start().catch((error) => {
  const hint = "use a current version of Chrome, Edge, Firefox or Safari";
  find(".output").replaceChildren(drawFault({ message: `this browser could not start the engine (${error})`, hint }));
});
