/** A notebook's cells. It draws a few each frame and holds only the latest, so that no script can freeze the page. */

import type { Notebook } from "../notebook/notebook.ts";
import type { Cell } from "../notebook/store.ts";
import { notebookCell } from "./cell.ts";
import { type Action, type CellCommands, cellActions, focusAction, openEditor } from "./cell-actions.ts";
import { button, fill, h, icon } from "./dom.ts";
import { offerRedrawing } from "./graph-editor.ts";
import { handIn, hasAnswers } from "./hand-in.ts";

/** Weights are about bytes of HTML. */
const WEIGHT_OF_A_CELL = 3000;
const WEIGHT_OF_A_PROMPT = 15_000;
const WEIGHT_IN_A_FRAME = 100_000;
const WEIGHT_HELD = 1_500_000;

function weight({ outputs, definition, colours }: Cell): number {
  const rest = WEIGHT_OF_A_CELL + (definition?.html.length ?? 0) + 30 * colours.length;
  return outputs.reduce(
    (sum, output) => sum + output.html.length + (output.kind === "exercise" ? WEIGHT_OF_A_PROMPT : 0),
    rest,
  );
}

export class Column {
  private readonly list = h("div");
  private readonly earlier = button({ class: "small earlier", hidden: true }, () => this.showEarlier());
  private readonly unfinished = h("div");
  private readonly handIn = button(
    { hidden: true },
    () => handIn(this.notebook),
    icon("handIn"),
    "Hand in your answers",
  );
  readonly element = h("div", { class: "column" }, this.earlier, this.list, this.unfinished, this.handIn);
  /** The cells from `first` up to `end` are in the list. */
  private first = 0;
  private end = 0;
  private held = WEIGHT_HELD;
  private drawing: Promise<void> | undefined;
  /** What `unfinished` shows. A running cell gains outputs in place, so their number is kept too. */
  private shown: { cell: Cell; outputs: number } | undefined;

  constructor(
    private readonly notebook: Notebook,
    private readonly commands: CellCommands,
  ) {}

  /** Resolves once all that may be shown is. */
  draw(): Promise<void> {
    this.drawing ??= (async () => {
      do {
        await new Promise((resolve) => setTimeout(resolve));
        this.drawSome();
      } while (this.end < this.notebook.settled);
      this.drawing = undefined;
    })();
    return this.drawing;
  }

  /** Shows the statement that is taking long, with what it has said so far. */
  drawUnfinished(cell: Cell | undefined): void {
    if (cell === this.shown?.cell && cell?.outputs.length === this.shown?.outputs) return;
    const isNew = !this.shown;
    this.shown = cell && { cell, outputs: cell.outputs.length };
    fill(
      this.unfinished,
      cell && notebookCell(this.notebook, { ...cell, isProse: false }, this.end, this.commands.suggest),
    );
    // A lesson is read from its start.
    if (isNew && this.notebook.cover.isOwn) scrollTo(0, document.body.scrollHeight);
  }

  /** Brings the cells from this one on into view, and their start where they do not fit. */
  scrollTo(index: number): void {
    this.list.lastElementChild?.scrollIntoView({ block: "end" });
    const start = this.list.children[Math.max(index - this.first, 0)];
    const top = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    if (start && start.getBoundingClientRect().top < top) start.scrollIntoView({ block: "start" });
  }

  /** Puts the cells from this one on out of use, since they are being worked out again. */
  suspend(first = Infinity): void {
    for (const [i, element] of [...this.list.children].entries())
      element.toggleAttribute("inert", this.first + i >= first);
  }

  /** Shows the cells from this one on anew, and keeps the page where it was scrolled to. */
  async redraw(first: number): Promise<void> {
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.first = Math.min(this.first, first);
    for (; this.end > Math.max(first, this.first); this.end--) this.list.lastElementChild?.remove();
    this.drawSome();
    await this.draw();
    this.element.style.minHeight = "";
  }

  /** Puts the focus on one of a cell's buttons. Returns false where there is no such cell. */
  focus(index: number, action: Action): boolean {
    const element = this.reach(index);
    if (element) focusAction(element, action);
    return element !== undefined;
  }

  edit(index: number): void {
    const cell = this.notebook.cells[index];
    const element = this.reach(index);
    if (cell && element) openEditor(element, this.notebook, cell, this.commands);
  }

  /** Returns a cell's element, and shows earlier cells if it is among them. */
  private reach(index: number): Element | undefined {
    while (index >= 0 && index < this.first) this.showEarlier();
    return this.list.children[index - this.first];
  }

  private view(cell: Cell, index: number): HTMLElement {
    const element = notebookCell(this.notebook, cell, index, this.commands.suggest);
    element.append(offerRedrawing(this.notebook, cell, (text) => this.commands.edit(cell, text)));
    element.append(cellActions(element, this.notebook, cell, this.commands));
    return element;
  }

  private drawSome(): void {
    const { cells, settled } = this.notebook;
    let first = settled;
    for (let room = this.held; room > 0 && first > this.first; ) room -= weight(cells[--first] as Cell);
    for (; this.first < first; this.first++) this.list.firstElementChild?.remove();
    this.end = Math.max(this.end, first);
    for (let room = WEIGHT_IN_A_FRAME; room > 0 && this.end < settled; this.end++) {
      const cell = cells[this.end] as Cell;
      this.list.append(this.view(cell, this.end));
      room -= weight(cell);
    }
    this.handIn.hidden = !hasAnswers(this.notebook);
    this.earlier.hidden = this.first === 0;
    this.earlier.textContent = `Show earlier statements (${this.first})`;
  }

  private showEarlier(): void {
    for (let room = 3 * WEIGHT_IN_A_FRAME; room > 0 && this.first > 0; ) {
      const cell = this.notebook.cells[--this.first] as Cell;
      this.list.prepend(this.view(cell, this.first));
      room -= weight(cell);
      this.held += weight(cell);
    }
    void this.draw();
  }
}
