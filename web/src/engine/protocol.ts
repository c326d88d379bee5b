/** What the page and its worker say to one another. The shapes are those of `src/notebook`. */

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  bytes: Bytes;
}

export type Coloured = [from: number, to: number, kind: string];

/** Two items of a puzzle, and whether they go together. */
export type Pair = [first: string, second: string, same: boolean];

export interface Output {
  kind: "result" | "message" | "exercise" | "warning" | "error";
  html: string;
  text: string;
  marks: Pair[];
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
}

export interface BlankPuzzle {
  written: string;
  description: string | null;
  clues: [name: string | null, html: string][];
  columns: GridItem[][];
  bands: [rows: GridItem[], crossed: number][];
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

export type EngineEvent =
  | ({ type: "begin" } & Heading)
  | ({ type: "output" } & Output)
  | ({ type: "definition" } & Definition)
  | { type: "file"; name: string }
  | { type: "end"; statements: number; startsFile: boolean }
  | { type: "tutorial" };

export interface Opening {
  name: string;
  saved: Bytes;
  files: NamedFile[];
}

/** Where an aside starts: after so many statements of the session, or where the last aside ended. */
export type AsideFrom = number | "last aside";

export interface Methods {
  open(engine: Bytes, opening: Opening): void;
  addFile(file: NamedFile): void;
  recall(): void;
  enter(text: string): void;
  runFile(name: string): void;
  aside(from: AsideFrom, text: string): Output[];
  reply(statements: number, text: string): Reply | null;
  download(command: string, statements?: number): Bytes;
  assistance(before: string, after: string): { colours: Coloured[]; hint: string | null };
  offers(before: string): { from: number; options: [label: string, replacement: string][] };
  wantsAnotherLine(text: string): boolean;
  unusedName(stem: string): string;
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
