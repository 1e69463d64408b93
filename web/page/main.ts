// Ties the address, the forms and the views together: any change to a form runs its view again.

import { drawFault } from "./card.ts";
import { button, element, find } from "./dom.ts";
import { Engine } from "./engine.ts";
import { type Chosen, fromDrop, fromField } from "./files.ts";
import { setUpKeys } from "./keys.ts";
import { linkTo, parseLink, publicState, restore, type State, wholeState } from "./link.ts";
import { Refusal, type Settings } from "./protocol.ts";
import { answers } from "./views/answers.ts";
import { board } from "./views/board.ts";
import { documents } from "./views/documents.ts";
import { formula } from "./views/formula.ts";
import { library } from "./views/library.ts";
import { polyominoes } from "./views/polyominoes.ts";
import { sequence } from "./views/sequence.ts";
import { working } from "./views/working.ts";
import { worksheet } from "./views/worksheet.ts";
import { type View, Visit } from "./visit.ts";
import { keep, language, preferred, say, speak } from "./words.ts";

const VIEWS = {
  formula,
  sequence,
  proof: working,
  document: documents,
  answers,
  worksheet,
  library,
  board,
  polyominoes,
};

type ViewName = keyof typeof VIEWS;

/** The files that these views take when they are dropped there. Others go to the view that suits them. */
const TAKES: Partial<Record<ViewName, RegExp>> = {
  sequence: /\.(txt|csv|tsv)$/i,
  proof: /./,
  answers: /\.txt$/i,
  worksheet: /\.(txt|sissa)$/i,
};

const SPREADSHEET = /\.(csv|tsv|xlsx|xlsm|xls|ods)$/i;

/** What a view keeps while another is on show. */
class Tab {
  files: Chosen[] = [];
  /** The input that its output answers. */
  answered: string | null = null;
  scroll = 0;
}

class App {
  #name: ViewName = "formula";
  #visit = new AbortController();
  readonly #tabs: Partial<Record<ViewName, Tab>> = {};

  constructor(
    readonly engine: Engine,
    readonly settings: Settings,
  ) {}

  get section(): HTMLElement {
    return find(`[data-view=${this.#name}]`);
  }

  get form(): HTMLFormElement {
    return find("form", this.section);
  }

  get tab(): Tab {
    this.#tabs[this.#name] ??= new Tab();
    return this.#tabs[this.#name] as Tab;
  }

  /** Shows what the address says. */
  follow(hash = location.hash): void {
    const { view, state } = parseLink(hash);
    if (state.language) setLanguage(state.language);
    this.open(Object.hasOwn(VIEWS, view) ? (view as ViewName) : "formula", state);
    void this.run();
  }

  open(name: ViewName, state: State): void {
    const before = this.section;
    this.tab.scroll = scrollY;
    this.#name = name;
    find("nav [aria-current]").removeAttribute("aria-current");
    find(`nav [data-to=${name}]`).setAttribute("aria-current", "page");
    restore(this.form, state);
    if (state.text) this.choose([]);
    if (before === this.section) return;
    before.hidden = true;
    this.section.hidden = false;
    find("h1", this.section).focus({ preventScroll: true });
    scrollTo(0, this.tab.answered === this.input ? this.tab.scroll : 0);
  }

  /** Opens a view, so that Back leads here again. */
  go(state: State, name = this.#name): void {
    this.open(name, state);
    history.pushState(null, "", linkTo(name, publicState(this.form)));
  }

  /** Files stand in for the view's text, which stays in its box. */
  choose(files: Chosen[]): void {
    if (files.length + this.tab.files.length > 0) Object.assign(this.tab, { files, answered: null });
  }

  get input(): string {
    return JSON.stringify([wholeState(this.form), language()]);
  }

  async run(): Promise<void> {
    const { tab } = this;
    this.#visit.abort();
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    document.title = `${find("h1", this.section).textContent} · sissa`;
    this.remember();
    this.listFiles();
    if (tab.answered === this.input) return;
    tab.answered = null;
    const visit = new Visit(this.section, tab.files, this.engine.until(signal), this.#visit, this.settings);
    const view: View = VIEWS[this.#name];
    visit.output.setAttribute("aria-busy", "true");
    try {
      await view(visit);
    } catch (error) {
      if (signal.aborted) return;
      visit.show(drawFault(error instanceof Refusal ? error.fault : { message: String(error) }));
    }
    if (signal.aborted) return;
    this.remember();
    // The board's timer ends with its visit, so it is drawn anew.
    if (view !== board) tab.answered = this.input;
  }

  listFiles(): void {
    const [first, ...others] = this.tab.files;
    const names =
      others.length > 2 ? say("{0} files", others.length + 1) : this.tab.files.map((it) => it.name).join(", ");
    const remove = button(say("Remove"), () => {
      this.choose([]);
      find("[type=file]", this.form).focus();
      void this.run();
    });
    this.form.querySelector(".files")?.replaceChildren(...(first ? [element("strong", {}, names), remove] : []));
  }

  /** Writes the form into the address, and into the tab that leads back here. */
  remember(): void {
    for (const tab of document.querySelectorAll<HTMLElement>("nav [data-to]")) {
      const name = tab.dataset.to ?? "";
      tab.setAttribute("href", linkTo(name, publicState(find(`[data-view=${name}] form`))));
    }
    const link = linkTo(this.#name, publicState(this.form));
    if (link === (location.hash || "#formula")) return;
    try {
      history.replaceState(null, "", link);
    } catch {
      // Browsers limit the length of an address, and how often it changes. The page works without it.
    }
  }

  /** Takes files that were dropped anywhere to the view that suits them. */
  receive(files: Chosen[]): void {
    const only = files.length === 1 ? (files[0]?.name ?? "") : "";
    const isSheet = SPREADSHEET.test(only);
    const staysHere = TAKES[this.#name]?.test(only) && !(isSheet && this.#name === "proof");
    const suited = isSheet ? "answers" : "document";
    if (!staysHere && suited !== this.#name) this.go(publicState(find(`[data-view=${suited}] form`)), suited);
    this.choose(files);
    void this.run();
  }
}

function setLanguage(tag: string): void {
  speak(tag);
  find<HTMLSelectElement>("#language").value = language();
}

function listen(app: App): void {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", ({ newURL }) => app.follow(new URL(newURL).hash));
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "file") {
      const files = fromField(target);
      if (files.length === 0) return;
      app.choose(files);
    } else if (target instanceof HTMLTextAreaElement && target.name === "text") {
      app.choose([]);
      for (const once of app.form.querySelectorAll<HTMLInputElement>("[name=seconds]")) once.value = "";
    } else if (target instanceof HTMLSelectElement && target.id === "language") {
      setLanguage(target.value);
      keep(target.value);
    }
    void app.run();
  });
  for (const example of document.querySelectorAll<HTMLElement>("button[data-text]")) {
    example.addEventListener("click", () => {
      app.go({ ...(example.dataset as State) });
      const list = example.closest("details");
      list?.removeAttribute("open");
      list?.querySelector("summary")?.focus();
      void app.run();
    });
  }
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  addEventListener("drop", async (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    const files = await fromDrop(event.dataTransfer);
    if (files.length > 0) app.receive(files);
  });
}

async function start(): Promise<void> {
  setUpKeys();
  setLanguage(parseLink(location.hash).state.language ?? preferred());
  const engine = await Engine.start(find("#module").textContent ?? "");
  const settings = await engine.until(new AbortController().signal)("settings", {});
  find("[name=method]").append(...settings.methods.map((value) => element("option", { value })));
  const app = new App(engine, settings);
  listen(app);
  // What was typed while the engine started is kept.
  if (location.hash) app.follow();
  else void app.run();
}

start().catch((error) => {
  const message = say("this browser could not start the engine ({0})", String(error));
  find(".output").replaceChildren(
    drawFault({ message, hint: say("use a current version of Chrome, Edge, Firefox or Safari") }),
  );
});
