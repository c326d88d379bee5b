/** Draws a graph, and makes it a definition. */

import type { Notebook } from "../notebook/notebook.ts";
import type { Cell } from "../notebook/store.ts";
import { button, dialog, dim, fill, h, icon, typeset } from "./dom.ts";
import { complain } from "./notices.ts";
import { BLANK, type DrawnDefinition, drawnCall, readDefinition, type Sketch, walks } from "./sketch.ts";
import { Sketchpad, type Tool } from "./sketchpad.ts";

/** `d` can be read as δ, and `k` is the number of colours. */
const LETTERS = [..."abcefghijlmnopqrstuvwxyz"];
/** Up to here any graph is counted at once, so its polynomial can follow the pointer. */
const MOST_VERTICES_PREVIEWED = 12;

const HELP: Record<Tool, string> = {
  Draw: "Press to add a vertex. Drag from one to another, or press the two in turn, to join or part them.",
  Move: "Drag a vertex to move it.",
  Erase: "Press a vertex or an edge to erase it.",
};
const KEYS = "With the keyboard: Enter on two vertices joins them, the arrows move one, and Delete erases it.";

/**
 * A drawing stays here until it has become a definition, so that closing the dialog does not lose it.
 * One that changes an earlier definition goes by that.
 */
const drafts = new Map<DrawnDefinition | undefined, Sketch>();

/** Puts a name such as G' in back quotes. */
const written = (name: string) => (/^(\p{L}[\p{L}\p{N}]*|`.*`)$/u.test(name) ? name : `\`${name}\``);

/** Offers to change the drawing that a cell defines, if it defines one. */
export function offerRedrawing(notebook: Notebook, cell: Cell, edit: (text: string) => void): HTMLElement | "" {
  const earlier = cell.definition && readDefinition(cell.input);
  if (!earlier) return "";
  const open = () => drawGraph(notebook, edit, earlier).catch(complain);
  return h("div", { class: "offer" }, button({ class: "small" }, open, icon("graph"), "Change the drawing"));
}

export async function drawGraph(
  notebook: Notebook,
  enter: (text: string) => void,
  earlier?: DrawnDefinition,
): Promise<void> {
  const { engine } = notebook;
  const stems = [...LETTERS, ...LETTERS.map((letter) => letter + letter)];
  const [unused, ...names] = await Promise.all(["G", ...stems].map((stem) => engine.call("unusedName", stem)));
  const name = h("input", {
    value: earlier?.name ?? unused,
    "aria-label": "The graph's name",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const body = h("code", { role: "status" });
  const preview = h("div", { class: "preview" });
  const refusal = h("div", { class: "refusal", role: "alert" });
  const help = h("p", { class: "help" }, HELP.Draw);

  const refresh = async () => {
    const { sketch } = pad;
    const size = sketch.vertices.length;
    body.textContent = `= Graph(${size > 0 ? walks(sketch) : "…"})`;
    for (const finish of finishes) dim(finish, size === 0);
    const isPreviewed = size > 0 && size <= MOST_VERTICES_PREVIEWED;
    const asked = isPreviewed && engine.call("aside", 0, `Factor(Chromatic(${walks(sketch)}))`).catch(() => []);
    const found = ((await asked) || []).find((output) => output.kind === "result");
    if (walks(sketch) === walks(pad.sketch)) fill(preview, found && "Its colourings:", found && typeset(found.html));
  };
  const finish = async (derives: boolean) => {
    if (pad.sketch.vertices.length === 0) return;
    const named = written(name.value.trim() || (unused ?? ""));
    const definition = `${named} = ${drawnCall(pad.sketch)}${earlier?.comment ?? ""}`;
    const tried = await engine.call("aside", notebook.statements, definition);
    const error = tried.find(({ kind }) => kind === "error");
    fill(refusal, error && typeset(error.html));
    if (error) return name.focus();
    if (!element.open) return;
    pad.clear();
    element.close();
    enter(derives ? `${definition}\n:trace Chromatic(${named})` : definition);
  };

  const pad = new Sketchpad(drafts.get(earlier) ?? BLANK, names, refresh);
  const tools = (Object.keys(HELP) as Tool[]).map((tool) => {
    const take = () => {
      pad.tool = tool;
      help.textContent = HELP[tool];
      for (const other of tools) other.setAttribute("aria-pressed", String(other.textContent === tool));
    };
    return button({ "aria-pressed": String(tool === pad.tool) }, take, tool);
  });
  const finishes = earlier
    ? [button({ class: "primary" }, () => finish(false).catch(complain), "Update")]
    : [
        button({}, () => finish(false).catch(complain), "Define"),
        button({ class: "primary" }, () => finish(true).catch(complain), "Define and derive"),
      ];
  const element = dialog(
    "Draw a graph",
    "graph-editor",
    h(
      "div",
      { class: "tools" },
      h("div", { class: "choice", role: "group", "aria-label": "Tool" }, ...tools),
      button({ class: "quiet" }, () => pad.addVertex(), "Add a vertex"),
      button({ class: "quiet" }, () => pad.undo(), "Undo"),
      button({ class: "quiet" }, () => pad.clear(), "Clear"),
    ),
    pad.element,
    help,
    h("p", { class: "help keys" }, KEYS),
    h("div", { class: "drawn" }, name, body),
    preview,
    refusal,
    h("div", { class: "tools last" }, ...finishes),
  );
  element.addEventListener("close", () => {
    drafts.set(earlier, pad.sketch);
  });
  if (earlier && pad.sketch.vertices.length === 0) pad.open(earlier.sketch);
  await refresh();
}
