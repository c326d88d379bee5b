/** What the page and its worker say to one another. The shapes are those of `src/notebook`. */

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  bytes: Bytes;
}

export type Coloured = [from: number, to: number, kind: string];

/** Two items of a puzzle, and whether they go together. */
export type Pair = [first: string, second: string, same: boolean];

export type Offer = { type: "puzzle"; script: string } | { type: "clues"; clues: [written: string, words: string][] };

export interface Output {
  kind: "result" | "message" | "exercise" | "warning" | "error";
  html: string;
  text: string;
  marks: Pair[];
  offer?: Offer | null;
}

export type Ruling = "Right" | "Skipped" | "Wrong" | "Open" | "Command" | "Quit";

export interface Reply {
  ruling: Ruling;
  outputs: Output[];
}

export interface GridItem {
  label: string;
  written: string;
  isValue: boolean;
  /** Whatever goes with it goes with no other item of its group. */
  isExclusive: boolean;
}

export interface SquareCell {
  item: GridItem;
  given: string;
  outline: [top: boolean, right: boolean, bottom: boolean, left: boolean];
}

export interface BlankPuzzle {
  written: string;
  description: string | null;
  clues: [name: string | null, html: string][];
  columns: GridItem[][];
  bands: [rows: GridItem[], crossed: number][];
  square: { values: GridItem[]; cells: (SquareCell | null)[][] } | null;
}

export interface Heading {
  input: string;
  colours: Coloured[];
  preamble: string;
  isProse: boolean;
}

export interface Definition {
  name: string;
  html: string;
  puzzle: BlankPuzzle | null;
}

/** How a cell ended. */
export interface Ending {
  /** The session now holds this many statements. A reply to an exercise counts as one. */
  statements: number;
  /** Whether the session holds the cell, as the last of those. It holds no failed statement, `:history` or `:save`. */
  isHeld: boolean;
  /** Whether it belongs in slides and links. `:help`, `:list` and all that is not held do not. */
  isInLesson: boolean;
}

/**
 * One cell of a revision: a statement of the session to run again, by its cell's `statements`, or text to run.
 * Text may hold several statements. Where it replaces a statement it names that, and so can read the files that it read.
 */
export interface Step {
  statement?: number;
  text?: string;
}

/** A reply that the session holds. `statements` is that of its exercise's cell. */
export interface StoredReply extends Reply {
  statements: number;
  text: string;
}

/**
 * A statement is one `begin`, what it shows and writes, and one `end`.
 *
 * The bytes of `end`, `saved` and `revised` go on the end of the session's file, or start it anew if `startsFile`.
 *
 * A revision is `revising`, the new cells, and `revised`. Those cells take the place of all that follow the first
 * `from` statements, but only at `revised`: their `end`s have no bytes, so a halt before it has changed nothing.
 * A typed `:edit N TEXT`, `:drop` or `:move`, and an `:undo` or `:redo` of any revision, are revisions too. They have no
 * `step`s, and the command's own cell, which has begun, never ends.
 */
export type EngineEvent =
  | ({ type: "begin" } & Heading)
  | ({ type: "output" } & Output)
  | ({ type: "definition" } & Definition)
  | { type: "file"; name: string }
  | ({ type: "end"; startsFile: boolean } & Ending)
  | { type: "saved"; statements: number; startsFile: boolean }
  | { type: "revising"; from: number }
  /** The cells up to the next `step` come from the step with this index. */
  | { type: "step"; index: number }
  | { type: "revised"; statements: number; startsFile: boolean }
  /** `recall` and a revision end with all the replies that the session holds, earliest first. */
  | ({ type: "reply" } & StoredReply)
  /** `:edit N` was typed, and asks for the cell whose `statements` is N to be opened for editing. */
  | { type: "edit"; statement: number }
  | { type: "tutorial" };

export interface Opening {
  name: string;
  /** As for `setTitle`. */
  title?: string;
  saved: Bytes;
  files: NamedFile[];
}

/** Where an aside starts: after so many statements of the session, or where the last aside ended. */
export type AsideFrom = number | "last aside";

export interface Methods {
  /** The engine comes as the page holds it, in Brotli and then Base64. */
  open(packedEngine: string, opening: Opening): void;
  addFile(file: NamedFile): void;
  recall(): void;
  enter(text: string): void;
  runFile(name: string): void;
  /**
   * Keeps the first `from` statements, and runs the steps in place of the rest, past errors and writing no file.
   * Replies are no steps: they follow their exercises.
   */
  revise(from: number, steps: Step[]): void;
  /** Gives handouts this title. With an empty one they choose their own. */
  setTitle(title: string): void;
  /** Returns the file of replies that `:mark` reads, named after the student. */
  handIn(student: string): NamedFile;
  /** A command that would write a file is refused, here and in a reply. */
  aside(from: AsideFrom, text: string): Output[];
  /** A reply that is kept causes a `saved` before this returns. */
  reply(statements: number, text: string): Reply | null;
  download(command: string, statements?: number): Bytes;
  assistance(before: string, after: string): { colours: Coloured[]; hint: string | null };
  offers(before: string): { from: number; options: [label: string, replacement: string][] };
  wantsAnotherLine(text: string): boolean;
  unusedName(stem: string): string;
  /** Returns the puzzle that a name stands for after so many statements. */
  puzzle(statements: number, name: string): BlankPuzzle | null;
}

export interface Call {
  id: number;
  method: keyof Methods;
  args: unknown[];
}

export interface Progress {
  task: string;
  done: number;
  total: number;
}

export type Crash = { cause: "stack" | "memory" } | { cause: "fault"; detail: string };

export type Report =
  | { type: "return"; id: number; value: unknown }
  | { type: "refusal"; id: number; message: string }
  | { type: "event"; event: EngineEvent; bytes: Bytes }
  | ({ type: "progress" } & Progress)
  | ({ type: "crash" } & Crash);
