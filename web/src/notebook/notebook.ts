/** One session with its cells: the engine that adds to it, and the keeping of it. */

import { Engine, type Halt, type Listener } from "../engine/engine.ts";
import type { Bytes, EngineEvent, NamedFile, Opening } from "../engine/protocol.ts";
import type { Cell, Cover, Leaf } from "./store.ts";
import * as store from "./store.ts";

const LONGEST_TITLE = 60;

/** What the page is told. */
export interface Observer {
  /** There are more cells to show, or the title or the state of saving is new. */
  changed(): void;
  /** Another tab had written, so this one carries on in a copy. */
  forked(): void;
  /** The engine halted outside any cell. */
  failed(message: string): void;
  wantsTutorial(): void;
}

const builtInFiles: NamedFile[] = SESSIONS.map(({ name, text }) => ({
  name: `sessions/${name}`,
  bytes: new TextEncoder().encode(text),
}));

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function titleFrom(cell: Cell): string {
  const words = (cell.isProse || store.isExercise(cell) ? cell.outputs[0]?.text : cell.input) ?? "";
  // A command that is alone on its line says too little.
  const [line = ""] = words
    .trim()
    .replace(/^(:\w+)\s+/, "$1 ")
    .split(/\n|\/\//);
  return line.trim().slice(0, LONGEST_TITLE);
}

function explain(halt: Halt): string {
  const kept = "It changed nothing, and all that came before is kept.";
  switch (halt.cause) {
    case "stop":
      return `Stopped. ${kept}`;
    case "stack":
      return `This is nested too deeply for a browser, though ekd in a terminal may manage it. ${kept}`;
    case "memory":
      return `This needs more memory than the page has, though ekd in a terminal may manage it. ${kept}`;
    case "fault":
      return `The engine failed (${halt.detail}). ${kept}`;
  }
}

export class Notebook implements Listener {
  readonly engine = new Engine(this);
  readonly cells: Cell[];
  /** The statement that has begun and not ended. */
  running: Cell | undefined;
  /** How many cells may be shown: those that are saved, or could not be. */
  settled: number;
  /** Why the last write failed, if it did. */
  trouble: "full" | "forbidden" | undefined;
  observer: Observer | undefined;
  private written: number;
  private isDirty = false;
  private saving: Promise<void> | undefined;

  private constructor(
    readonly cover: Cover,
    private readonly leaves: Leaf[],
  ) {
    this.cells = leaves.flatMap((leaf) => leaf.cell ?? []);
    this.settled = this.cells.length;
    this.written = cover.revision > 0 ? leaves.length : 0;
  }

  /** Nothing is stored until it has a cell. */
  static create(title = "", start: Leaf = {}, isOwn = false): Notebook {
    return new Notebook({ id: newId(), title, isOwn, changed: Date.now(), revision: 0, jottings: {} }, [start]);
  }

  static async load(id: string): Promise<Notebook | undefined> {
    const [cover, leaves] = await store.read(id);
    return cover && new Notebook(cover, leaves);
  }

  get title(): string {
    return this.cover.title || "Untitled";
  }

  get statements(): number {
    return this.cells.at(-1)?.statements ?? 0;
  }

  /** Whether closing the tab now would lose some of the visitor's work. */
  get isAtRisk(): boolean {
    return this.cover.isOwn && (this.trouble !== undefined || this.saving !== undefined);
  }

  opening(): Opening {
    const start = this.leaves.findLastIndex((leaf) => leaf.startsFile);
    const parts = this.leaves.slice(Math.max(start, 0)).flatMap((leaf) => leaf.saved ?? []);
    const saved = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      saved.set(part, offset);
      offset += part.length;
    }
    const files = this.leaves.flatMap((leaf) => leaf.files ?? leaf.cell?.files ?? []);
    return { name: this.title, saved, files: [...builtInFiles, ...files] };
  }

  hear(event: EngineEvent, bytes: Bytes): void {
    if (event.type === "begin") this.running = { ...event, outputs: [], files: [], statements: this.statements };
    const cell = this.running;
    if (!cell) return;
    if (event.type === "output") cell.outputs.push(event);
    if (event.type === "definition") cell.definition = event;
    if (event.type === "file") cell.files.push({ name: event.name, bytes });
    if (event.type === "tutorial") this.observer?.wantsTutorial();
    if (event.type === "end") {
      this.add({ ...cell, statements: event.statements }, { saved: bytes, startsFile: event.startsFile });
    }
  }

  halted(halt: Halt): void {
    if (this.running) {
      const { definition: _, ...begun } = this.running;
      this.add({ ...begun, files: [], halt: explain(halt) }, {});
    } else if (halt.cause !== "stop") {
      this.observer?.failed(explain(halt));
    }
  }

  async enter(text: string): Promise<void> {
    this.cover.isOwn = true;
    await this.engine.call("enter", text);
  }

  async addFile(file: NamedFile): Promise<void> {
    this.leaves.push({ files: [file] });
    this.cover.isOwn = true;
    if (this.cells.length > 0) this.save();
    await this.engine.call("addFile", file);
  }

  jot(cell: number, jotting: unknown): void {
    this.cover.jottings[cell] = jotting;
    this.cover.isOwn = true;
    this.save();
  }

  /** Records the statement that is running, in case the page is closed on it. */
  noteUnfinished(): void {
    const unfinished = this.running?.input.slice(0, LONGEST_TITLE);
    if (unfinished === this.cover.unfinished) return;
    this.cover.unfinished = unfinished;
    this.save();
  }

  /** Resolves once every write so far has been tried. */
  async saved(): Promise<void> {
    await this.saving;
  }

  private add(cell: Cell, rest: Leaf): void {
    this.running = this.cover.unfinished = undefined;
    this.cells.push(cell);
    this.leaves.push({ cell, ...rest });
    if (!this.cover.title && cell.statements > 0 && !store.onlyRuns(cell)) this.cover.title = titleFrom(cell);
    this.save();
  }

  private save(): void {
    this.isDirty = true;
    this.saving ??= (async () => {
      while (this.isDirty) await this.writeOnce();
      this.saving = undefined;
    })();
  }

  private async writeOnce(): Promise<void> {
    const [cells, leaves] = [this.cells.length, this.leaves.length];
    this.isDirty = false;
    this.cover.changed = Date.now();
    try {
      if (!(await store.write(this.cover, this.written, this.leaves.slice(this.written)))) {
        this.fork();
        return;
      }
      this.cover.revision++;
      this.written = leaves;
      this.trouble = undefined;
    } catch (error) {
      this.trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "forbidden";
    }
    this.settled = cells;
    this.observer?.changed();
  }

  private fork(): void {
    Object.assign(this.cover, { id: newId(), title: `${this.title} (copy)`, revision: 0 });
    this.written = 0;
    this.isDirty = true;
    this.observer?.forked();
  }
}
