/** A puzzle's clues and grid, to fill in by hand. The engine gives the hints and does the checking. */

import type { Output, Pair } from "../engine/protocol.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { Activity } from "./activity.ts";
import { button, type Child, dialog, dim, download, fill, h, icon, typeset } from "./dom.ts";
import { LogicGrid, type Marks } from "./logic-grid.ts";

export function solveByHand(notebook: Notebook, index: number): void {
  const cell = notebook.cells[index];
  if (!cell?.definition?.puzzle) return;
  const { name, puzzle } = cell.definition;
  const { engine } = notebook;
  const activity = new Activity();
  const earlier: Marks[] = [];
  let marks = (notebook.cover.jottings[index] ?? {}) as Marks;
  let pressed: string | undefined;

  const advice = h("div", { class: "advice", role: "status" });
  const say = (outputs: Output[], ...more: Child[]) =>
    fill(advice, ...outputs.map((output) => typeset(output.html)), ...more);
  const ask = async (command: string) => {
    const asked = marks;
    const outputs = await activity.during(engine, engine.call("aside", cell.statements, command));
    return asked === marks ? outputs : undefined;
  };
  const check = async () => {
    if (Object.keys(marks).length === 0) return say([], h("p", {}, "Mark a square first, or ask for a hint."));
    const outputs = await ask(`:check ${puzzle.written}, ${grid.facts(marks)}`);
    if (outputs)
      say([], h("p", {}, h("b", {}, "Is all that you marked right?")), ...outputs.map(({ html }) => typeset(html)));
  };
  const hint = async () => {
    const outputs = await ask(`:hint ${puzzle.written}, known = ${grid.facts(marks)}`);
    if (!outputs) return;
    const found: Pair[] = outputs.flatMap((output) => output.marks);
    const take = () => {
      change(grid.withPairs(marks, found));
      hinter.focus();
    };
    grid.draw(marks, found);
    say(outputs, found.length > 0 && button({ class: "small" }, take, "Mark it"));
  };
  const why = async () => {
    const mark = pressed === undefined ? undefined : marks[pressed];
    if (pressed === undefined || mark === undefined)
      return say([], h("p", {}, "Mark a square first, and then ask why."));
    const outputs = await ask(`:explain ${puzzle.written}, why = ${grid.facts({ [pressed]: mark })}`);
    if (outputs) say(outputs);
  };
  const show = (shown: Marks) => {
    marks = shown;
    notebook.jot(index, marks);
    grid.draw(marks);
    dim(undo, earlier.length === 0);
    say([]);
    if (grid.isFull(marks)) void check();
  };
  const change = (changed: Marks) => {
    earlier.push(marks);
    show(changed);
  };
  const print = async () => {
    const made = engine.call("download", `:export sheet.html, ${puzzle.written}`, cell.statements);
    const bytes = await activity.during(engine, made);
    if (bytes) download({ name: `${name}.html`, bytes });
  };

  const grid = new LogicGrid(puzzle, (key) => {
    const { [key]: old, ...others } = marks;
    pressed = key;
    change(old === true ? others : { ...others, [key]: old === false });
  });
  const clues = puzzle.clues.map(([clue, html], i) => {
    const words = h("div", {}, h("b", {}, clue ?? String(i + 1)), typeset(html));
    return h("li", {}, h("label", {}, h("input", { type: "checkbox" }), words));
  });
  const hinter = button({ class: "primary" }, hint, "Hint");
  const undo = button({ class: "quiet" }, () => earlier.length > 0 && show(earlier.pop() ?? {}), "Undo");
  const tools = h(
    "div",
    { class: "tools" },
    hinter,
    button({}, check, "Check"),
    button({}, why, "Why?"),
    undo,
    button({ class: "quiet" }, () => change({}), "Clear"),
    button(
      { class: "quiet", title: "Download a sheet to print" },
      print,
      icon("download"),
      h("span", { class: "label" }, "Sheet"),
    ),
  );
  const help = h("p", { class: "help" }, "Press once for × (no), and again for ● (yes).");
  dialog(
    name,
    "puzzle",
    h(
      "div",
      { class: "puzzle-body" },
      h(
        "div",
        { class: "clues" },
        puzzle.description && typeset(puzzle.description),
        h("ul", { "aria-label": "Clues" }, ...clues),
      ),
      h("div", { class: "board" }, help, grid.element),
    ),
    h("div", { class: "dialog-foot" }, advice, activity.element, tools),
  );
  grid.draw(marks);
  dim(undo, true);
}
