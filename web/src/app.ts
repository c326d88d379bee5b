/** Which notebook is open, and what the visitor's commands do to it. */

import { Halted } from "./engine/engine.ts";
import type { NamedFile } from "./engine/protocol.ts";
import { type Link, linkInAddress, pageAddress } from "./notebook/link.ts";
import { Notebook, type Observer } from "./notebook/notebook.ts";
import * as store from "./notebook/store.ts";
import { Activity } from "./views/activity.ts";
import { hasFailed, spoken } from "./views/cell.ts";
import { Column } from "./views/column.ts";
import { command, download, h, hasKeyboard } from "./views/dom.ts";
import { Frame } from "./views/frame.ts";
import { drawGraph } from "./views/graph-editor.ts";
import { home, type Lesson, tutorial } from "./views/home.ts";
import { announce, complain, notices, notify } from "./views/notices.ts";
import { Presenter } from "./views/presenter.ts";
import { Prompt } from "./views/prompt.ts";
import { solveByHand } from "./views/puzzle.ts";
import { offerDownloads, share } from "./views/sharing.ts";
import { checkWorking } from "./views/working.ts";

/** As in the terminal. */
const LARGEST_FILE = 256 << 20;

const MOST_ANNOUNCED = 3;

const script = (name: string, text: string): NamedFile => ({ name, bytes: new TextEncoder().encode(text) });

export class App implements Observer {
  private notebook = Notebook.create();
  private column: Column | undefined;
  /** Notebooks that were left before they could be stored. */
  private readonly unstored = new Map<string, Notebook>();
  private readonly activity = new Activity((isShowing) => {
    if (isShowing) this.notebook.noteUnfinished();
    this.column?.drawUnfinished(isShowing ? this.notebook.running : undefined);
  });
  private readonly prompt = new Prompt({
    engine: () => this.notebook.engine,
    label: "Statement",
    placeholder: "Type a statement, or :help",
    verb: "Run",
    submit: (text) => this.enter(text),
    waits: (answer) => this.activity.during(this.notebook.engine, answer),
    tools: [
      command("graph", "Draw a graph", () => this.drawGraph()),
      command("check", "Check working", () => this.checkWorking()),
    ],
  });
  private readonly frame = new Frame(this.prompt, this.activity, {
    home: () => this.visit(Notebook.create()),
    present: () => new Presenter(this.notebook),
    share: () => this.activity.during(this.notebook.engine, share(this.notebook)),
    download: () => offerDownloads(this.notebook),
    openFiles: (files) => this.openFiles(files).catch(complain),
  });

  async start(): Promise<void> {
    addEventListener("popstate", () => this.followAddress());
    addEventListener("beforeunload", (event) => {
      if ([this.notebook, ...this.unstored.values()].some(({ isAtRisk }) => isAtRisk)) event.preventDefault();
    });
    addEventListener("keydown", ({ key, ctrlKey, defaultPrevented }) => {
      const interrupts = key === "Escape" || (ctrlKey && key === "c" && getSelection()?.isCollapsed);
      if (interrupts && !defaultPrevented && !document.querySelector("dialog")) this.activity.stop();
    });
    if (hasKeyboard()) this.prompt.focus();
    await this.followAddress();
    await store.tidy().catch(() => {});
  }

  changed(): void {
    if (this.notebook.cells.length > 0) void this.openColumn().draw();
    this.frame.describe(this.notebook, !this.column);
  }

  forked(): void {
    history.replaceState(this.notebook.cover.id, "");
    notify("This notebook was changed in another tab, so you are carrying on in a copy. Both are kept.");
  }

  failed(message: string): void {
    notify(message);
  }

  wantsTutorial(): void {
    const { notebook } = this;
    // The statement that asked has yet to end.
    void notebook.engine.call("unusedName", "").then(() => tutorial && this.runLesson(tutorial, true), complain);
  }

  /** A tab's history holds the notebook's id, so a reload never runs a link again. */
  private async followAddress(): Promise<void> {
    const id: unknown = history.state;
    const known = typeof id === "string" ? await this.find(id) : undefined;
    if (known) return this.show(known);
    let link: Link | undefined;
    try {
      link = linkInAddress();
    } catch {
      await this.show(Notebook.create());
      notify("This link is damaged, perhaps cut short. Ask for it again.");
      return;
    }
    if (link) {
      const notebook = Notebook.create("", { files: [script("link.ekd", link.script)] });
      void this.show(notebook, false);
      return this.runFile(notebook, "link.ekd", link.presents);
    }
    const latest = id === null ? (await this.ownCovers())[0] : undefined;
    return this.show((latest && (await this.find(latest.id))) ?? Notebook.create());
  }

  private async find(id: string): Promise<Notebook | undefined> {
    const held = id === this.notebook.cover.id ? this.notebook : this.unstored.get(id);
    await held?.saved();
    return held?.trouble ? held : Notebook.load(id).catch(() => undefined);
  }

  private async ownCovers(): Promise<store.Cover[]> {
    const stored = await store.covers().catch(() => []);
    const held = [...this.unstored.values()].map(({ cover }) => cover);
    return [...held, ...stored.filter(({ id }) => !this.unstored.has(id))].filter(({ isOwn }) => isOwn);
  }

  /** Shows a notebook as a new place in the tab's history. */
  private visit(notebook: Notebook, mayBeHome = true): Promise<void> {
    history.pushState(null, "", pageAddress());
    return this.show(notebook, mayBeHome);
  }

  private async show(notebook: Notebook, mayBeHome = true): Promise<void> {
    const left = this.notebook;
    left.observer = undefined;
    left.engine.stop();
    this.unstored.set(left.cover.id, left);
    const leaving = left.saved().then(() => left.trouble || this.unstored.delete(left.cover.id));
    for (const open of document.querySelectorAll("dialog")) open.close();
    notices.replaceChildren();
    history.replaceState(notebook.cover.id, "");
    [this.notebook, this.column, notebook.observer] = [notebook, undefined, this];
    notebook.engine.ready().catch(complain);
    const { unfinished } = notebook.cover;
    if (unfinished)
      notify(h("code", {}, unfinished), " had not ended when this notebook was last saved. All before it is kept.");
    if (notebook.cells.length > 0 || !mayBeHome) {
      const column = this.openColumn();
      await column.draw();
      if (notebook.cover.isOwn && notebook.cells.length > 0) column.scrollTo(notebook.cells.length - 1);
    } else {
      await leaving;
      await this.showHome();
    }
  }

  private openColumn(): Column {
    if (!this.column) {
      this.column = new Column(this.notebook, (text) => {
        this.prompt.text = text;
        this.prompt.focus();
      });
      this.frame.main.replaceChildren(this.column.element);
      this.frame.describe(this.notebook, false);
      scrollTo(0, 0);
    }
    return this.column;
  }

  private async showHome(): Promise<void> {
    const covers = await this.ownCovers();
    if (this.column) return;
    const page = home(covers, {
      tutorial: () => tutorial && this.runLesson(tutorial, true),
      drawGraph: () => this.drawGraph(),
      checkWorking: () => this.checkWorking(),
      newPuzzle: () => this.newPuzzle(),
      lesson: (lesson) => this.runLesson(lesson, false),
      example: (text) => this.enter(text),
      open: async (id) => this.visit((await this.find(id)) ?? Notebook.create()),
      remove: async ({ id, title }) => {
        if (!confirm(`Delete “${title || "Untitled"}” for good?`)) return;
        const wasHeld = this.unstored.delete(id);
        await store.remove(id).catch((error) => wasHeld || complain(error));
        await this.showHome();
      },
    });
    this.frame.main.replaceChildren(page);
    this.frame.describe(this.notebook, true);
    scrollTo(0, 0);
  }

  /** Resolves once the work's cells show. False where it was stopped, or another notebook is open by then. */
  private async work(notebook: Notebook, work: Promise<void>): Promise<boolean> {
    const column = this.openColumn();
    this.frame.main.setAttribute("aria-busy", "true");
    const hasEnded = await this.activity.during(
      notebook.engine,
      work.then(() => true),
    );
    await notebook.saved();
    await column.draw();
    this.frame.main.setAttribute("aria-busy", String(this.activity.isBusy));
    return hasEnded === true && notebook === this.notebook;
  }

  private async enter(text: string): Promise<void> {
    const { notebook } = this;
    const first = notebook.cells.length;
    const hasEnded = await this.work(notebook, notebook.enter(text));
    if (notebook !== this.notebook) return;
    const cells = notebook.cells.slice(first);
    // It was still waiting behind the work that was stopped.
    if (!hasEnded && !cells.some(({ input }) => text.includes(input))) this.prompt.giveBack(text);
    this.column?.scrollTo(first);
    announce(...cells.slice(-MOST_ANNOUNCED).flatMap(spoken));
    // Only a file that was asked for by name, just now, downloads by itself.
    const last = cells.at(-1);
    if (cells.length === 1 && last && /^:(save|export)\b/i.test(last.input)) last.files.forEach(download);
  }

  private async runFile(notebook: Notebook, path: string, presents: boolean): Promise<void> {
    const hasEnded = await this.work(notebook, notebook.engine.call("runFile", path));
    if (notebook !== this.notebook) return;
    const last = notebook.cells.at(-1);
    if (last && hasFailed(last)) {
      // A presentation leaves errors out, and would seem to be whole.
      this.column?.scrollTo(notebook.cells.length - 1);
    } else if (hasEnded && !last) {
      await this.show(Notebook.create());
      notify("That script has no statement to run.");
    } else if (hasEnded && presents) {
      new Presenter(notebook);
    }
  }

  private runLesson({ path, title }: Lesson, presents: boolean): Promise<void> {
    const notebook = Notebook.create(title);
    void this.visit(notebook, false);
    return this.runFile(notebook, path, presents);
  }

  private async newPuzzle(): Promise<void> {
    const seed = 1 + Math.floor(Math.random() * 99_999);
    const text = `:generate size = 4, categories = 3, level = easy, seed = ${seed}, to = puzzle.ekd\n:run puzzle.ekd`;
    const notebook = Notebook.create(`Puzzle ${seed}`, { files: [script("new.ekd", text)] });
    void this.visit(notebook, false);
    await this.runFile(notebook, "new.ekd", false);
    if (notebook !== this.notebook) return;
    const index = notebook.cells.findLastIndex((cell) => cell.definition?.puzzle);
    this.column?.scrollTo(index);
    solveByHand(notebook, index);
  }

  private checkWorking(): void {
    checkWorking(this.notebook, (text) => this.enter(text));
  }

  private drawGraph(): void {
    void this.activity.during(
      this.notebook.engine,
      drawGraph(this.notebook, (text) => this.enter(text)),
    );
  }

  /** A session or a script opens as a notebook of its own. Other files go with it, or else join this one. */
  private async openFiles(chosen: File[]): Promise<void> {
    const tooLarge = chosen.find(({ size }) => size > LARGEST_FILE);
    if (tooLarge) throw new Error(`${tooLarge.name} is larger than ${LARGEST_FILE >> 20} MiB`);
    const read = async (file: File) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    const files = await Promise.all(chosen.map(read));
    const main = files.find(({ name }) => /\.ekds?$/i.test(name));
    if (!main) {
      for (const file of files) await this.takeFile(file);
    } else if (/\.ekd$/i.test(main.name)) {
      const notebook = Notebook.create(main.name, { files }, true);
      void this.visit(notebook, false);
      await this.runFile(notebook, main.name, false);
    } else {
      const notebook = Notebook.create(
        main.name,
        { files: files.filter((file) => file !== main), saved: main.bytes },
        true,
      );
      await notebook.engine.ready().catch((error) => {
        notebook.engine.stop();
        throw error instanceof Halted ? new Error(`${main.name} is too much for a browser to open`) : error;
      });
      void this.visit(notebook, false);
      await this.work(notebook, notebook.engine.call("recall"));
    }
  }

  private async takeFile({ name, bytes }: NamedFile): Promise<void> {
    const { notebook } = this;
    // A string has no escapes, so its name can hold no quote.
    const file = { name: name.replace(/["“”„]/g, "'"), bytes };
    await notebook.addFile(file);
    // No graph in a text file has an equals sign, and all working has.
    const isWorking = /\.(txt|md)$/i.test(name) && bytes.includes("=".charCodeAt(0));
    const graph = await notebook.engine.call("unusedName", "G");
    await this.enter(isWorking ? `:verify "${file.name}"` : `${graph} = Graph("${file.name}")`);
  }
}
