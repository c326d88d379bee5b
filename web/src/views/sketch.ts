/** A graph as it is being drawn. Each change makes a new one, which is all that undoing needs. */

export interface Point {
  x: number;
  y: number;
}

export interface Vertex extends Point {
  name: string;
}

export type Edge = readonly [string, string];

export interface Sketch {
  vertices: readonly Vertex[];
  edges: readonly Edge[];
}

export const BLANK: Sketch = { vertices: [], edges: [] };

/** One unit of the places that `Drawn` takes is this many pixels. */
export const UNIT = 12;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function withEdgeToggled(sketch: Sketch, a: string, b: string): Sketch {
  const others = sketch.edges.filter((edge) => !(edge.includes(a) && edge.includes(b)));
  return { ...sketch, edges: others.length < sketch.edges.length ? others : [...others, [a, b]] };
}

export function withoutVertex({ vertices, edges }: Sketch, name: string): Sketch {
  return {
    vertices: vertices.filter((vertex) => vertex.name !== name),
    edges: edges.filter((edge) => !edge.includes(name)),
  };
}

export function withVertexAt(sketch: Sketch, name: string, { x, y }: Point): Sketch {
  return { ...sketch, vertices: sketch.vertices.map((vertex) => (vertex.name === name ? { name, x, y } : vertex)) };
}

/** The walks that `Graph` takes, such as `a-b-c-a, c-e, f`. Starting at odd vertices makes them few. */
export function walks({ vertices, edges }: Sketch): string {
  const names = vertices.map(({ name }) => name);
  const left = new Set(edges);
  const edgesAt = (name: string) => [...left].filter((edge) => edge.includes(name));
  const lone = names.filter((name) => edgesAt(name).length === 0);
  const found: string[] = [];
  for (;;) {
    const start = names.find((name) => edgesAt(name).length % 2 === 1) ?? names.find((name) => edgesAt(name)[0]);
    if (start === undefined) return [...found, ...lone].join(", ");
    const walk = [start];
    for (let at = start, edge = edgesAt(at)[0]; edge; edge = edgesAt(at)[0]) {
      left.delete(edge);
      at = edge[0] === at ? edge[1] : edge[0];
      walk.push(at);
    }
    found.push(walk.join("-"));
  }
}

function extent({ vertices }: Sketch, axis: "x" | "y"): [least: number, most: number] {
  const all = vertices.map((vertex) => vertex[axis]);
  return [Math.min(...all), Math.max(...all)];
}

/** Writes the call that gives the graph with its places, which count from the bottom left. */
export function drawnCall(sketch: Sketch): string {
  const [left] = extent(sketch, "x");
  const [, bottom] = extent(sketch, "y");
  const place = ({ name, x, y }: Vertex) =>
    `[${name}, ${Math.round((x - left) / UNIT)}, ${Math.round((bottom - y) / UNIT)}]`;
  return `Drawn(Graph(${walks(sketch)}), ${sketch.vertices.map(place).join(", ")})`;
}

export interface DrawnDefinition {
  name: string;
  sketch: Sketch;
  /** The comment after it, with the spaces before that. */
  comment: string;
}

const DEFINITION = /^(`[^`]*`|[^\s=(]+)\s*=\s*Drawn\(Graph\(([^()]+)\)((?:\s*,\s*\[[^\]]*\])+)\s*\)(\s*\/\/.*)?$/u;
const PLACE = /^\s*([\p{L}\p{N}]+)\s*,\s*(-?\d+)\s*,\s*(-?\d+)\s*$/u;

/** Reads a definition of the form that `drawnCall` writes, unless it has a loop, which no sketch has. */
export function readDefinition(input: string): DrawnDefinition | undefined {
  const [, name, walks, places, comment = ""] = DEFINITION.exec(input) ?? [];
  if (!name || !walks || !places) return undefined;
  const vertices: Vertex[] = [];
  for (const [, place = ""] of places.matchAll(/\[(.*?)\]/gs)) {
    const [, name, x, y] = PLACE.exec(place) ?? [];
    if (!name) return undefined;
    vertices.push({ name, x: Number(x) * UNIT, y: -Number(y) * UNIT });
  }
  const edges: Edge[] = [];
  for (const walk of walks.split(",")) {
    let previous: string | undefined;
    for (const stop of walk.split("-").map((stop) => stop.trim())) {
      if (stop === previous || vertices.every(({ name }) => name !== stop)) return undefined;
      if (previous) edges.push([previous, stop]);
      previous = stop;
    }
  }
  return { name, sketch: { vertices, edges }, comment };
}

/** Moves the sketch to the middle of a frame. It is scaled only if it is too large, or its vertices too close. */
export function fitted(sketch: Sketch, frame: Point, margin: number): Sketch {
  const [left, right] = extent(sketch, "x");
  const [top, bottom] = extent(sketch, "y");
  const gaps = sketch.vertices.flatMap((a, i) => sketch.vertices.slice(0, i).map((b) => distance(a, b)));
  const closest = Math.min(...gaps);
  const wanted = closest < margin ? Math.ceil((4 * margin) / closest) : 1;
  const scale = Math.min(wanted, (frame.x - 2 * margin) / (right - left), (frame.y - 2 * margin) / (bottom - top));
  const moved = ({ name, x, y }: Vertex) => ({
    name,
    x: frame.x / 2 + scale * (x - (left + right) / 2),
    y: frame.y / 2 + scale * (y - (top + bottom) / 2),
  });
  return { ...sketch, vertices: sketch.vertices.map(moved) };
}
