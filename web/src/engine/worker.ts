/** Runs the engine, off the page's thread. */

import * as brotli from "brotli-dec-wasm/web";
import { Core, hand_in_name, initSync } from "../../generated/ekd_web.js";
import { fromBase64 } from "./base64.ts";
import type { Bytes, Call, Crash, Methods, Report } from "./protocol.ts";

const MILLISECONDS_BETWEEN_NEWS = 100;

let core: Core;
let lastNews = 0;
let panic: string | undefined;

const report = (said: Report) => postMessage(said);

Object.assign(globalThis, {
  ekdHost: {
    event(json: string, bytes: Uint8Array) {
      // The bytes are a view of the engine's whole memory.
      report({ type: "event", event: JSON.parse(json), bytes: bytes.slice() });
    },
    progress(task: string, done: number, total: number) {
      if (performance.now() - lastNews < MILLISECONDS_BETWEEN_NEWS) return;
      lastNews = performance.now();
      report({ type: "progress", task, done, total });
    },
    panicked(message: string) {
      panic = message;
    },
  },
});

const methods: Methods = {
  open(packedEngine, { name, title, saved, files }) {
    brotli.initSync({ module: fromBase64(BROTLI_DECODER) });
    initSync({ module: brotli.decompress(fromBase64(packedEngine)) as Bytes });
    core = new Core(saved, name);
    core.set_title(title ?? "");
    files.forEach(methods.addFile);
  },
  addFile: ({ name, bytes }) => core.add_file(name, bytes),
  recall: () => core.recall(),
  enter: (text) => core.enter(text),
  runFile: (name) => core.run_file(name),
  revise: (from, steps) => core.revise(from, JSON.stringify(steps)),
  setTitle: (title) => core.set_title(title),
  handIn: (student) => ({ name: hand_in_name(student), bytes: core.hand_in() as Bytes }),
  aside(from, text) {
    if (from !== "last aside") core.set_aside(from);
    return JSON.parse(core.aside(text));
  },
  reply: (statements, text) => JSON.parse(core.reply(statements, text)),
  download(command, statements) {
    if (statements !== undefined) core.set_aside(statements);
    return core.download(command, statements !== undefined) as Bytes;
  },
  assistance: (before, after) => JSON.parse(core.assistance(before, after)),
  offers: (before) => JSON.parse(core.offers(before)),
  wantsAnotherLine: (text) => core.wants_another_line(text),
  unusedName: (stem) => core.unused_name(stem),
  puzzle: (statements, name) => JSON.parse(core.puzzle(statements, name)),
};

function diagnose(error: unknown): Crash {
  if (/call stack|too much recursion/i.test(String(error))) return { cause: "stack" };
  // A failed allocation ends in a trap with no panic before it.
  const isOutOfMemory = panic
    ? panic.includes("capacity overflow")
    : /unreachable|out of memory|allocation failed/i.test(String(error));
  return isOutOfMemory ? { cause: "memory" } : { cause: "fault", detail: panic ?? String(error) };
}

self.onmessage = ({ data: { id, method, args } }: MessageEvent<Call>) => {
  try {
    report({ type: "return", id, value: Reflect.apply(methods[method], undefined, args) });
  } catch (error) {
    // The engine's own errors are strings. After any other, its memory cannot be trusted.
    report(typeof error === "string" ? { type: "refusal", id, message: error } : { type: "crash", ...diagnose(error) });
  }
};
