/** The surface on which a graph is drawn, by pointer or by keyboard. */

import { svg } from "./dom.ts";
import {
  BLANK,
  distance,
  fitted,
  type Point,
  type Sketch,
  UNIT,
  withEdgeToggled,
  withoutVertex,
  withVertexAt,
} from "./sketch.ts";

export type Tool = "Draw" | "Move" | "Erase";

const RADIUS = 18;
/** How near a press must be to count as on a vertex. A finger is wider than the dot. */
const REACH = 28;
const NUDGES: Record<string, Point> = {
  ArrowLeft: { x: -UNIT, y: 0 },
  ArrowRight: { x: UNIT, y: 0 },
  ArrowUp: { x: 0, y: -UNIT },
  ArrowDown: { x: 0, y: UNIT },
};

const line = (a: Point, b: Point, attributes = {}) =>
  svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, ...attributes });

export class Sketchpad {
  readonly element = svg("svg", { class: "sketchpad", role: "group", "aria-label": "The graph" });
  tool: Tool = "Draw";
  private readonly earlier: Sketch[] = [];
  /** The vertex that the next one pressed is joined to. */
  private chosen: string | undefined;
  private drag: { from: string; to: Point; hasLeft: boolean; isNew: boolean } | undefined;

  constructor(
    public sketch: Sketch,
    private readonly names: string[],
    private readonly changed: () => void,
  ) {
    this.element.addEventListener("pointerdown", (event) => this.press(event));
    this.element.addEventListener("pointermove", (event) => this.pull(this.pointOf(event)));
    this.element.addEventListener("pointerup", (event) => this.release(this.pointOf(event)));
    this.element.addEventListener("pointercancel", () => this.release());
    this.element.addEventListener("keydown", (event) => this.key(event));
    this.draw();
  }

  undo(): void {
    this.show(this.earlier.pop() ?? this.sketch);
  }

  clear(): void {
    this.change(BLANK);
  }

  /** Shows a sketch that was made elsewhere. */
  open(sketch: Sketch): void {
    const { width, height } = this.element.getBoundingClientRect();
    this.show(fitted(sketch, { x: width, y: height }, RADIUS + 2));
  }

  /** Puts a vertex on a ring, as far from the others as it can. */
  addVertex(): void {
    const { width, height } = this.element.getBoundingClientRect();
    const places = Array.from({ length: 48 }, (_, i) => ({
      x: width * (0.5 + 0.36 * Math.sin((i * Math.PI) / 24)),
      y: height * (0.5 - 0.36 * Math.cos((i * Math.PI) / 24)),
    }));
    const room = (place: Point) => Math.min(width, ...this.sketch.vertices.map((vertex) => distance(vertex, place)));
    this.add(places.reduce((best, place) => (room(place) > room(best) + 1 ? place : best)));
  }

  private within({ x, y }: Point): Point {
    const { width, height } = this.element.getBoundingClientRect();
    const clamp = (value: number, size: number) => Math.min(Math.max(value, RADIUS + 2), size - RADIUS - 2);
    return { x: clamp(x, width), y: clamp(y, height) };
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return this.within({ x: clientX - left, y: clientY - top });
  }

  private vertexAt(point: Point): string | undefined {
    const near = this.sketch.vertices.filter((vertex) => distance(vertex, point) < REACH);
    return near.sort((a, b) => distance(a, point) - distance(b, point))[0]?.name;
  }

  private placeOf(name: string): Point {
    return this.sketch.vertices.find((vertex) => vertex.name === name) ?? { x: 0, y: 0 };
  }

  private add(point: Point): string | undefined {
    const name = this.names.find((name) => this.sketch.vertices.every((vertex) => vertex.name !== name));
    if (name) this.change({ ...this.sketch, vertices: [...this.sketch.vertices, { name, ...point }] });
    return name;
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const point = this.pointOf(event);
    const pressed = this.vertexAt(point);
    if (this.tool === "Erase") {
      const edge = this.sketch.edges[Number((event.target as SVGElement).dataset.edge)];
      if (pressed) this.change(withoutVertex(this.sketch, pressed));
      else if (edge) this.change(withEdgeToggled(this.sketch, ...edge));
      return;
    }
    const from = pressed ?? (this.tool === "Draw" ? this.add(point) : undefined);
    if (!from) return;
    if (this.tool === "Move") this.earlier.push(this.sketch);
    this.drag = { from, to: point, hasLeft: false, isNew: !pressed };
    this.element.setPointerCapture(event.pointerId);
  }

  private pull(point: Point): void {
    if (!this.drag) return;
    this.drag.to = point;
    this.drag.hasLeft ||= distance(this.placeOf(this.drag.from), point) > REACH;
    if (this.tool === "Move") this.sketch = withVertexAt(this.sketch, this.drag.from, point);
    this.draw();
  }

  private release(point?: Point): void {
    const { drag } = this;
    this.drag = undefined;
    if (drag && point && this.tool === "Draw") {
      const end = this.vertexAt(point);
      const to = drag.hasLeft ? (end ?? this.add(point)) : undefined;
      if (!drag.hasLeft && !drag.isNew) this.choose(drag.from);
      // A new vertex and its edge are one change to undo.
      else if (to && !end) this.show(withEdgeToggled(this.sketch, drag.from, to));
      else if (to && to !== drag.from) this.change(withEdgeToggled(this.sketch, drag.from, to));
    }
    this.draw();
  }

  private choose(name: string): void {
    if (this.chosen && this.chosen !== name) this.change(withEdgeToggled(this.sketch, this.chosen, name));
    else this.chosen = this.chosen ? undefined : name;
    this.draw();
  }

  private key(event: KeyboardEvent): void {
    const [name, nudge] = [(event.target as SVGElement).dataset.name, NUDGES[event.key]];
    if (!name) return;
    const { x, y } = this.placeOf(name);
    if (nudge) this.change(withVertexAt(this.sketch, name, this.within({ x: x + nudge.x, y: y + nudge.y })));
    else if (event.key === "Enter" || event.key === " ") this.choose(name);
    else if (event.key === "Delete" || event.key === "Backspace") this.change(withoutVertex(this.sketch, name));
    else return;
    event.preventDefault();
    const dots = [...this.element.querySelectorAll<SVGElement>("[data-name]")];
    (dots.find((dot) => dot.dataset.name === name) ?? dots[0])?.focus();
  }

  private change(sketch: Sketch): void {
    this.earlier.push(this.sketch);
    this.show(sketch);
  }

  private show(sketch: Sketch): void {
    this.sketch = sketch;
    this.chosen = undefined;
    this.draw();
    this.changed();
  }

  private draw(): void {
    const { vertices, edges } = this.sketch;
    const strokes = edges.flatMap(([a, b], i) => {
      const [from, to] = [this.placeOf(a), this.placeOf(b)];
      return [line(from, to), line(from, to, { class: "reach", "data-edge": i })];
    });
    if (this.drag?.hasLeft && this.tool === "Draw") {
      strokes.push(line(this.placeOf(this.drag.from), this.drag.to, { class: "pulled" }));
    }
    const dots = vertices.map(({ name, x, y }) => {
      const neighbours = edges.filter((edge) => edge.includes(name)).map(([a, b]) => (a === name ? b : a));
      const attributes = {
        role: "button",
        tabindex: 0,
        "data-name": name,
        "aria-pressed": String(name === this.chosen),
        "aria-label": `Vertex ${name}, joined to ${neighbours.join(", ") || "nothing"}`,
        transform: `translate(${x} ${y})`,
      };
      return svg("g", attributes, svg("circle", { r: RADIUS }), svg("text", { dy: ".28em" }, name));
    });
    this.element.replaceChildren(...strokes, ...dots);
  }
}
