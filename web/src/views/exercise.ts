/** A lesson's question, with a prompt for the reply. The engine judges it. */

import type { Output, Reply } from "../engine/protocol.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { Activity } from "./activity.ts";
import { button, fill, h, typeset } from "./dom.ts";
import { Prompt } from "./prompt.ts";

/** Bubbles from an exercise once it is answered or skipped. */
export const EXERCISE_ENDED = "exercise-ended";
/** A notebook and its presentation each show the exercise. */
const REPLIED = "replied";

interface Attempt extends Reply {
  reply: string;
}

export function exerciseView(notebook: Notebook, index: number, question: Output): HTMLElement {
  const { engine } = notebook;
  const activity = new Activity();
  const response = h("div", { class: "response", role: "status" });
  const show = () => {
    const attempt = notebook.cover.jottings[index] as Attempt | undefined;
    if (!attempt) return;
    element.dataset.ruling = attempt.ruling;
    if (prompt.text === "") prompt.text = attempt.reply;
    fill(response, ...attempt.outputs.map(({ html }) => typeset(html, "output")));
  };
  const submit = async (text: string): Promise<void> => {
    const judged = await activity.during(engine, engine.call("reply", notebook.cells[index]?.statements ?? 0, text));
    if (!judged) return;
    const { ruling, outputs } = judged;
    if (ruling === "Quit") return element.closest("dialog")?.close();
    // Only an answer stays in the prompt, to be mended.
    const isAnswer = ruling === "Right" || ruling === "Wrong" || outputs.some(({ kind }) => kind === "error");
    if (!isAnswer && prompt.text === text) prompt.text = "";
    notebook.jot(index, { reply: prompt.text, ruling, outputs } satisfies Attempt);
    for (const view of document.querySelectorAll(`.exercise[data-cell="${index}"]`))
      view.dispatchEvent(new Event(REPLIED));
    response.scrollIntoView({ block: "nearest" });
    if (ruling === "Right" || ruling === "Skipped") element.dispatchEvent(new Event(EXERCISE_ENDED, { bubbles: true }));
  };
  const prompt = new Prompt({
    engine: () => engine,
    label: "Your answer",
    placeholder: "Your answer",
    verb: "Check",
    keepsText: true,
    submit,
  });
  const helps = h(
    "div",
    { class: "tools" },
    button({ class: "small quiet" }, () => submit("hint"), "Hint"),
    button({ class: "small quiet" }, () => submit("skip"), "Show the answer"),
  );
  const parts = [typeset(question.html), prompt.element, helps, activity.element, response];
  const element = h("div", { class: "exercise", "data-cell": index }, ...parts);
  element.addEventListener(REPLIED, show);
  show();
  return element;
}
