/** A graph that is being drawn is never thrown away, and keeps its places once it is defined. */

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { served } from "./visit.ts";

served("a drawing outlasts Escape and a name that is refused, and can be called G'", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^Draw a graph$/);
  await tab.press("Add a vertex");
  await tab.press("Add a vertex");
  await tab.page.keyboard.press("Escape");
  await tab.page.locator("dialog").waitFor({ state: "detached" });
  await tab.press(/^Draw a graph$/);
  await tab.sees("= Graph(a, b)", "dialog");
  assert.equal(await tab.page.getByRole("button", { name: /^Vertex/ }).count(), 2);
  const name = tab.page.getByLabel("The graph's name");
  await name.fill("`G");
  await tab.press("Define");
  await tab.sees("Error", "dialog");
  await name.fill("G'");
  await tab.press("Define");
  await tab.cells.first().waitFor();
  assert.equal(await tab.run("Count(`G'`, 3)"), "9");
  await tab.press(/^Draw a graph$/);
  await tab.sees("= Graph(…)", "dialog");
});

/** Returns the names of the vertices from the left, and then from the top. */
async function orders(drawing: Locator): Promise<string[]> {
  const labels = await drawing.locator("text").evaluateAll((all) =>
    all.map((label) => {
      const { x, y, width, height } = label.getBoundingClientRect();
      return { name: label.textContent, x: x + width / 2, y: y + height / 2 };
    }),
  );
  return (["x", "y"] as const).map((axis) =>
    labels
      .sort((a, b) => a[axis] - b[axis])
      .map(({ name }) => name)
      .join(""),
  );
}

served("a drawing keeps its places in a picture, a derivation and the editor", async (visitor, url) => {
  const tab = await visitor.open(url);
  const pad = tab.page.getByRole("group", { name: "The graph" });
  const drag = async (from: [number, number], to: [number, number]) => {
    const { x, y } = (await pad.boundingBox()) ?? assert.fail();
    await tab.page.mouse.move(x + from[0], y + from[1]);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + to[0], y + to[1], { steps: 3 });
    await tab.page.mouse.up();
  };
  await tab.press(/^Draw a graph$/);
  // No layout of ekd's own would cross two edges of a ring.
  await drag([400, 170], [100, 30]);
  await drag([100, 30], [320, 80]);
  await drag([320, 80], [180, 220]);
  await drag([180, 220], [400, 170]);
  await tab.press("Define and derive");
  const picture = tab.page.getByRole("img", { name: "A drawing of the graph G" });
  const lines = tab.page.locator("svg.graph");
  await lines.first().waitFor();
  await tab.settled();
  assert.deepEqual(await orders(picture), ["beca", "bcae"]);
  assert.deepEqual(await orders(lines.first()), ["beca", "bcae"]);

  await tab.page.reload();
  await lines.first().waitFor();
  assert.deepEqual(await orders(lines.first()), ["beca", "bcae"]);
  await tab.press("Change the drawing");
  await tab.sees("= Graph(a-b-c-e-a)", "dialog");
  assert.deepEqual(await orders(pad), ["beca", "bcae"]);
  await tab.page.getByRole("button", { name: /^Vertex e/ }).focus();
  for (let i = 0; i < 12; i++) await tab.page.keyboard.press("ArrowLeft");
  await tab.press("Update");
  await tab.sees("The change is made.", "body");
  await tab.settled();
  assert.equal(await tab.cells.count(), 2);
  assert.deepEqual(await orders(picture), ["ebca", "bcae"]);
  assert.deepEqual(await orders(lines.first()), ["ebca", "bcae"]);
});
