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
