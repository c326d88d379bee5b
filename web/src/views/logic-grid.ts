/** The staircase of squares in which a solver marks what goes together. */

import type { BlankPuzzle, GridItem, Pair } from "../engine/protocol.ts";
import { button, h } from "./dom.ts";

/** For each marked square, by its key, whether its two items go together. */
export type Marks = Readonly<Record<string, boolean>>;

interface Square {
  key: string;
  items: [GridItem, GridItem];
  /** Its row and column, and those of its block. */
  at: [number, number];
  block: string;
  element: HTMLButtonElement;
}

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const isAbout = ({ items: [a, b] }: Square, [first, second]: Pair) =>
  (a.written === first && b.written === second) || (a.written === second && b.written === first);

export class LogicGrid {
  readonly element: HTMLElement;
  private readonly squares: Square[] = [];

  constructor({ columns, bands }: BlankPuzzle, press: (key: string) => void) {
    const edge = (i: number) => (i === 0 ? "first" : undefined);
    const labels = columns.flatMap((items) =>
      items.map(({ label }, i) => h("th", { scope: "col", class: edge(i) }, h("span", {}, label))),
    );
    const table = h("table", { "aria-label": "Grid" }, h("thead", {}, h("tr", {}, h("td"), ...labels)));
    let row = 0;
    for (const [band, [items, crossed]] of bands.entries()) {
      const body = table.createTBody();
      for (const item of items) {
        const line = body.insertRow();
        line.append(h("th", { scope: "row" }, item.label));
        for (const [group, others] of columns.slice(0, crossed).entries()) {
          for (const [i, other] of others.entries()) {
            const at: Square["at"] = [row, line.cells.length - 1];
            const key = at.join();
            const element = button({ tabindex: this.squares.length === 0 ? 0 : -1 }, () => press(key));
            this.squares.push({ key, items: [item, other], at, block: `${band},${group}`, element });
            line.append(h("td", { class: edge(i) }, element));
          }
        }
        row++;
      }
    }
    table.addEventListener("keydown", (event) => this.move(event));
    table.style.setProperty("--across", String(labels.length));
    table.style.setProperty("--down", String(row));
    this.element = h("div", { class: "logic-grid" }, table);
  }

  draw(marks: Marks, hinted: Pair[] = []): void {
    const lines = ({ block, at: [row, column] }: Square) => [`${block} row ${row}`, `${block} column ${column}`];
    const taken = new Set(this.squares.filter(({ key }) => marks[key]).flatMap(lines));
    // Where several items may share a value, a ● crosses nothing out across its block.
    const isSquare = (block: string) => {
      const members = this.squares.filter((square) => square.block === block);
      return new Set(members.map(({ at }) => at[0])).size ** 2 === members.length;
    };
    const crossing = new Set([...new Set(this.squares.map(({ block }) => block))].filter(isSquare));
    for (const square of this.squares) {
      const { element, items, key, block } = square;
      const isImplied = crossing.has(block) && lines(square).some((line) => taken.has(line));
      const state = marks[key] === undefined ? (isImplied ? "implied" : "open") : marks[key] ? "yes" : "no";
      const said = state === "implied" ? "no, by another mark" : state;
      element.textContent = { yes: "●", no: "×", implied: "×", open: "" }[state];
      element.className = hinted.some((pair) => isAbout(square, pair)) ? `${state} hinted` : state;
      element.setAttribute("aria-label", `${items[0].label} and ${items[1].label}: ${said}`);
    }
    this.element.querySelector(".hinted")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  withPairs(marks: Marks, pairs: Pair[]): Marks {
    const added = pairs.flatMap((pair) =>
      this.squares.filter((square) => isAbout(square, pair)).map(({ key }) => [key, pair[2]]),
    );
    return { ...marks, ...Object.fromEntries(added) };
  }

  /** Whether each variable has been given a value. */
  isFull(marks: Marks): boolean {
    const variableOf = ({ items }: Square) => items.find((item) => !item.isValue)?.written;
    const withValues = this.squares.filter(({ items }) => items.some((item) => item.isValue));
    const placed = new Set(withValues.filter(({ key }) => marks[key]).map(variableOf));
    return withValues.every((square) => placed.has(variableOf(square)));
  }

  /** The marks as a product, in ekd's notation. */
  facts(marks: Marks): string {
    const fact = ({ key, items: [a, b] }: Square) => {
      const [variable, other] = a.isValue ? [b, a] : [a, b];
      return `(${marks[key] ? "" : "1 - "}δ ${variable.written} ${other.written})`;
    };
    return (
      this.squares
        .filter(({ key }) => key in marks)
        .map(fact)
        .join(" * ") || "1"
    );
  }

  private move(event: KeyboardEvent): void {
    const [from, by] = [this.squares.find(({ element }) => element === event.target), MOVES[event.key]];
    if (!from || !by) return;
    event.preventDefault();
    const to = this.squares.find(({ at }) => at[0] === from.at[0] + by[0] && at[1] === from.at[1] + by[1]);
    if (!to) return;
    for (const { element } of this.squares) element.tabIndex = element === to.element ? 0 : -1;
    to.element.focus();
  }
}
