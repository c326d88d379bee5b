/** Taking a notebook elsewhere: as a link, or as a file. */

import { address } from "../notebook/link.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { Activity } from "./activity.ts";
import { button, dialog, download, h, icon } from "./dom.ts";

/** Past this, some mail and chat programs cut a link. */
const LONG_LINK = 8000;

export async function share(notebook: Notebook): Promise<void> {
  const file = new TextDecoder().decode(await notebook.engine.call("download", ":export shared.ekd"));
  // The last line is a checksum, which only a file needs.
  const script = file.replace(/[^\n]*\n$/, "");
  const link = h("input", { readonly: true, "aria-label": "The link" });
  const presents = h("input", { type: "checkbox" });
  const status = h("p", { class: "help", role: "status" });
  const refresh = () => {
    link.value = address({ script, presents: presents.checked });
    status.textContent = "";
  };
  const copy = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The link is selected. Copy it as you would any text.";
    }
  };
  presents.addEventListener("change", refresh);
  refresh();
  const copier = button({ class: "primary" }, copy, "Copy");
  const caution = (words: string) => h("p", { class: "caution" }, words);
  dialog(
    "Share",
    "narrow",
    h(
      "p",
      {},
      "The link holds this notebook's statements and graphs, but no file of homework. Whoever opens it gets a copy, beside their own work.",
    ),
    h("div", { class: "tools link" }, link, copier),
    h("label", { class: "option" }, presents, "Open it as a presentation"),
    location.protocol === "file:" &&
      caution(
        "This page is a file on your computer, so the link works only here. Put the file on a web site, and share from there.",
      ),
    link.value.length > LONG_LINK &&
      caution("Some mail and chat programs cut a link this long. If so, send the script as a file."),
    status,
  );
  copier.focus();
}

/** Each with its title, what it is for, its options, and its formats. */
const DOCUMENTS: [string, string, string, string[]][] = [
  [
    "Session",
    "Every name and result, with the graphs and homework that it read. It opens here or in a terminal.",
    "",
    ["ekds"],
  ],
  ["Script", "The statements, as text to edit and run again.", "", ["ekd"]],
  ["Transcript", "What was typed, with the results.", "", ["html", "tex", "md"]],
  ["Handout", "Questions in words, with their answers.", ", input = no", ["html", "tex", "md"]],
  ["Worksheet", "The questions, with room to work.", ", input = no, answers = no", ["html", "tex", "md"]],
];

function fileName(notebook: Notebook): string {
  const words = notebook.title.replace(/\.ekds?$/i, "").match(/[\p{L}\p{N}]+/gu) ?? ["notebook"];
  return words.slice(0, 6).join("-");
}

/** The journal is a session file too, so this works even while the engine is busy or broken. */
export async function downloadSession(notebook: Notebook): Promise<void> {
  const asked = notebook.running ? undefined : notebook.engine.call("download", ":save download.ekds");
  const bytes = (await asked?.catch(() => undefined)) ?? notebook.opening().saved;
  download({ name: `${fileName(notebook)}.ekds`, bytes });
}

export function offerDownloads(notebook: Notebook): void {
  const { engine } = notebook;
  const activity = new Activity();
  const rows = DOCUMENTS.map(([title, purpose, options, formats]) => {
    const offer = (format: string) => {
      const save = async () => {
        if (format === "ekds") return downloadSession(notebook);
        const bytes = await activity.during(engine, engine.call("download", `:export download.${format}${options}`));
        const kind = options ? `-${title.toLowerCase()}` : "";
        if (bytes) download({ name: `${fileName(notebook)}${kind}.${format}`, bytes });
      };
      const attributes = { class: "small", "aria-label": `${title} as .${format}` };
      return button(attributes, save, formats.length === 1 && icon("download"), `.${format}`);
    };
    const words = h("div", {}, h("b", {}, title), h("p", { class: "help" }, purpose));
    return h("li", {}, words, h("div", { class: "tools" }, ...formats.map(offer)));
  });
  const more = h(
    "p",
    { class: "help" },
    "For a picture, a puzzle sheet or clauses, type ",
    h("code", {}, ":export FILE, NAME"),
  );
  dialog("Download", "narrow", h("ul", { class: "rows" }, ...rows), activity.element, more);
}
