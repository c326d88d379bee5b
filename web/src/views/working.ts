/** A derivation of the visitor's own, typed line by line and checked by `:verify`. */

import type { Notebook } from "../notebook/notebook.ts";
import { Activity } from "./activity.ts";
import { outputView } from "./cell.ts";
import { dialog, fill, h } from "./dom.ts";
import { Prompt } from "./prompt.ts";

const EXAMPLE = "(1 - δ a b) (1 - δ b c)\n= 1 - δ a b - δ b c + δ a b c";

/** What was last typed, so that closing the dialog does not lose it. */
let draft = "";

/** Indented lines are all part of the command, so none can run as a statement. */
const verification = (working: string) => `:verify\n${working.replace(/\n[=\s]*$/, "").replace(/^/gm, "  ")}`;

/** Each check is a statement of the notebook, so that it is kept. */
export function checkWorking(notebook: Notebook, enter: (text: string) => Promise<void>): void {
  const activity = new Activity();
  const verdict = h("div", { class: "verdict", role: "status" });
  const submit = async (text: string) => {
    const first = notebook.cells.length;
    await activity.during(notebook.engine, enter(verification(text)));
    const cells = notebook.cells.slice(first);
    fill(verdict, ...cells.flatMap(({ outputs, halt }) => [...outputs.map(outputView), halt]));
    verdict.querySelector(".diagnostic, .step.fails")?.scrollIntoView({ block: "nearest" });
  };
  const prompt = new Prompt({
    engine: () => notebook.engine,
    label: "Your working",
    placeholder: EXAMPLE,
    verb: "Check",
    keepsText: true,
    lineStart: "= ",
    submit,
  });
  const help = h(
    "p",
    { class: "help" },
    "Write one step on each line. ekd says which steps hold, and where one goes wrong.",
  );
  const element = dialog("Check your working", "working", help, prompt.element, activity.element, verdict);
  element.addEventListener("close", () => {
    draft = prompt.text;
  });
  prompt.text = draft;
  prompt.focus();
}
