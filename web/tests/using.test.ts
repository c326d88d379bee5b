/** What students, teachers and solvers do with the page. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { linkTo, PAGE } from "./browser.ts";
import { drop } from "./steps.ts";
import { served, servedAndFromDisk } from "./visit.ts";

test("the page is at most 3 MB gzipped", () => assert.ok(gzipSync(readFileSync(PAGE)).length <= 3e6));

served("the prompt completes, hints, colours, goes on over lines and remembers", async (visitor, url) => {
  const tab = await visitor.open(url);
  const { keyboard } = tab.page;
  await keyboard.type("Triangle = Disti");
  await tab.page.getByRole("option", { name: "Distinct" }).waitFor();
  await keyboard.press("Tab");
  await keyboard.type("(");
  await tab.sees("a, b, …)", ".prompt");
  await tab.page.locator(".prompt .is-Function").waitFor();
  await keyboard.type("a, b,\n");
  await tab.sees("is still open", ".prompt");
  await keyboard.type("c)\nCount(Triangle ");
  await tab.press("Type delta");
  await keyboard.type("a {1}, 4)\n");
  await tab.page.locator(".output", { hasText: /^6$/ }).waitFor();
  await tab.page.reload();
  await tab.prompt.fill("Disti");
  await keyboard.press("Escape");
  await keyboard.press("ArrowUp");
  assert.match(await tab.prompt.innerText(), /^Triangle = Distinct\(a, b,\nc\)/);
  assert.match(await tab.run("Triangel"), /^Error:.*Hint:.*Triangle/);
});

servedAndFromDisk("a link's derivation has its graphs drawn, and goes step by step", async (visitor, url) => {
  const tab = await visitor.open(linkTo(url, ":trace Chromatic(a-b-c-e-a, a-r-b)"));
  await tab.press("Step through");
  const lines = tab.page.locator(".output > .derivation > .step:visible");
  assert.equal(await lines.count(), 1);
  assert.equal(await lines.locator("svg.graph").count(), 1);
  await tab.page.keyboard.press("ArrowRight");
  assert.equal(await lines.count(), 2);
  await tab.press("Show all");
  assert.ok((await lines.count()) > 2);
});

served("a step opens into its details", async (visitor, url) => {
  const tab = await visitor.open(linkTo(url, ":trace (1 - δ a b) (1 - δ b c) (1 - δ a c)"));
  const details = tab.page.locator("details").first();
  await details.locator("summary").first().click();
  assert.ok((await details.locator(".step:visible").count()) > 2);
});

served("a graph drawn with the pointer becomes a definition", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^Draw a graph$/);
  const { x, y } = (await tab.page.getByRole("group", { name: "The graph" }).boundingBox()) ?? assert.fail();
  const drag = async (...[fromX, fromY, toX, toY]: [number, number, number, number]) => {
    await tab.page.mouse.move(x + fromX, y + fromY);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + toX, y + toY, { steps: 3 });
    await tab.page.mouse.up();
  };
  await drag(100, 50, 300, 50);
  await drag(300, 50, 200, 180);
  await drag(200, 180, 100, 50);
  await drag(400, 150, 400, 150);
  await drag(400, 150, 500, 150);
  await tab.press("Undo");
  await tab.sees("= Graph(a-b-c-a, e)", "dialog");
  await tab.press("Define and derive");
  await tab.page.getByRole("img", { name: "A drawing of the graph G" }).waitFor();
  await tab.settled();
  assert.equal(await tab.run("Count(G, 3)"), "18");
});

served("a graph can be drawn by keyboard alone", async (visitor, url) => {
  const tab = await visitor.open(url);
  const press = async (...keys: string[]) => {
    for (const key of keys) await tab.page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab", "Enter");
  await tab.page.getByRole("dialog").waitFor();
  await press("Tab", "Tab", "Tab", "Tab", "Enter", "Enter", "Enter");
  await press("Tab", "Tab", "Tab", "Enter", "Tab", "Enter", "Tab", "Delete");
  await tab.sees("= Graph(a-b)", "dialog");
});

served("a dropped graph file becomes a definition, and lasts over a reload", async (visitor, url) => {
  const tab = await visitor.open(url);
  await drop(tab, { "my path.csv": "source,target\na,b\nb,c\n" });
  await tab.settled();
  await tab.page.reload();
  await tab.cells.first().waitFor();
  assert.equal(await tab.run('Count(G Graph("my path.csv"), 3)'), "12");
});

served("a puzzle's grid is checked, hinted to the end, and kept", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^Train/);
  await tab.press("Fred and Seat74D: open");
  await tab.press("Fred and Seat74D: no");
  await tab.press("Check");
  await tab.sees("It is wrong to say that Seat74D is Fred's.", ".advice");
  await tab.press("Why?");
  await tab.sees("Harry sits in 74D (clue 2).", ".advice");
  await tab.press("Clear");
  const placed = tab.page.getByRole("button", { name: /^(Fred|Harry|Morty) and .*: yes$/ });
  while ((await placed.count()) < 6) {
    await tab.press("Hint");
    await tab.press("Mark it");
  }
  await tab.sees("the puzzle is solved", ".advice");
  await tab.page.reload();
  await tab.press("Solve it by hand");
  await tab.page.getByRole("button", { name: "Morty and FirstClass: yes" }).waitFor();
});

served("the start page makes up a puzzle to solve", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^Solve a puzzle/);
  await tab.press("Hint");
  await tab.page.locator(".logic-grid .hinted").first().waitFor();
});

servedAndFromDisk("a shared lesson is presented stage by stage, with a prompt for questions", async (visitor, url) => {
  const teacher = await visitor.open(url);
  await teacher.run(":note # Sixes (100% & more)\nA = 6\nExpand(7 A)\n:note ## Later\nA = 0");
  await teacher.press("Share");
  await teacher.page.getByLabel("Open it as a presentation").check();
  const tab = await visitor.open(await teacher.page.getByRole("textbox", { name: "The link" }).inputValue());
  await tab.sees("Sixes (100% & more)", ".slide");
  const answer = tab.page.locator(".slide .output:visible", { hasText: "42" });
  await tab.sees("Expand(7 A)", ".slide");
  assert.equal(await answer.count(), 0);
  await tab.page.keyboard.press("Space");
  assert.equal(await answer.count(), 1);
  await tab.press("Try something");
  await tab.page.keyboard.type("Expand(A + 100)\n");
  await tab.sees("106", ".aside");
  await tab.press("Next");
  await tab.sees("Later", ".slide");
  assert.equal(await answer.count(), 0);
  await tab.press("Back");
  assert.equal(await answer.count(), 1);
});

servedAndFromDisk("the tutorial judges replies by meaning, and remembers them", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^Take the tutorial/);
  await tab.press("Next");
  await tab.page.keyboard.type("d x y\n");
  await tab.sees("Not yet.", ".slide");
  await tab.page.keyboard.press("ControlOrMeta+A");
  await tab.page.keyboard.type("d b a\n");
  await tab.sees("Right.", ".slide");
  await tab.page.keyboard.press("Enter");
  await tab.sees("Saying no", ".slide");
  await tab.press("Show the answer");
  await tab.sees("One answer is", ".slide");
  await tab.press("Close");
  await tab.sees("Right.");
  await tab.page.reload();
  await tab.sees("Right.");
});

served("an exercise hides its answer, runs commands aside, and lets a clicker pass", async (visitor, url) => {
  const lesson = ':note # One\nA = 6\n:exercise "Seven times A?", 42\n:note # Two\n:exercise "Two?", 1 + 1';
  const tab = await visitor.open(linkTo(url, lesson, "present"));
  await tab.sees("Seven times A?", ".slide");
  assert.doesNotMatch(await tab.page.locator("body").innerText(), /42/);
  await tab.page.keyboard.type(":trace A + 100\n");
  await tab.sees("106", ".slide");
  await tab.page.keyboard.press("PageDown");
  await tab.sees("Two?", ".slide");
  await tab.page.keyboard.press("ArrowLeft");
  await tab.sees("Seven times A?", ".slide");
});

served("a lesson that ends in an error shows it, and is not presented", async (visitor, url) => {
  const tab = await visitor.open(linkTo(url, `${":note Words.\n".repeat(60)}Oops`, "present"));
  await tab.settled();
  const { y } = (await tab.page.locator(".is-error").boundingBox()) ?? assert.fail();
  assert.ok(y > 0 && y < (tab.page.viewportSize()?.height ?? 0));
  assert.equal(await tab.page.getByRole("dialog").count(), 0);
});

served("a result that arrives in parts is one table", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run("Iterate(Path(10), 3)");
  assert.equal(await tab.page.locator("main table").count(), 1);
  assert.equal(await tab.page.locator("main tbody tr").count(), 3 * 2 ** 9);
});

served("a student's working is checked, whether typed or opened", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^Check your working/);
  await tab.page.keyboard.type("(1 - d a b) (1 - d a b)\n1 - 2 d a b + d a b\n1 - 3 d a b\n");
  await tab.press("Check");
  await tab.sees("1 of 2 steps holds", "dialog");
  assert.equal(await tab.page.locator("dialog .step.fails").count(), 1);
  await tab.press("Close");
  await tab.press("Check working");
  const working = tab.page.getByRole("textbox", { name: "Your working" });
  assert.match(await working.innerText(), /= 1 - 3 d a b/);
  await working.fill("Mine = k\n\n1. Mine Mine\n= k^2\n\n:reset\n2. 2 + 2 = 4");
  await tab.press("Check");
  await tab.sees("Every step holds", "dialog");
  assert.equal(await tab.cells.count(), 2);
  await tab.press("Close");
  await tab.choose("mine.txt", Buffer.from("(k - 1)^2\n= k^2 - 2 k + 1\n= k (k - 2) + 1\n= 1 + k (k - 2)\n"));
  await tab.sees(/3 steps hold/);
});

served("Check working numbers lines as they were typed, and .tex working can be dropped", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press("Check working");
  await tab.page.getByRole("textbox", { name: "Your working" }).fill("k + k\n= 2 k\n= (k + ) 3");
  await tab.press("Check");
  await tab.sees("Line 3 is not checked", "dialog");
  await tab.press("Close");
  await drop(tab, {
    "mine.tex": "\\begin{align*}\n(k - 1)^{2} &= k^{2} - 2k + 1 \\\\\n&= k(k - 2) + 1\n\\end{align*}\n",
  });
  await tab.sees("2 of 2 steps hold");
});

served("the δ button starts a new δ after a variable", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.page.keyboard.type("δ a b");
  await tab.press("Type delta");
  await tab.page.keyboard.type("c e");
  assert.equal(await tab.prompt.innerText(), "δ a b δ c e");
});

served(":run and :load go on once their file is dropped", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run("Theirs = 7");
  const saved = await tab.downloaded(() => tab.run(":save theirs.ekds"));
  await tab.press("New");
  assert.match(await tab.run(':load "old work/theirs.ekds"'), /Dropit/);
  await drop(tab, { "theirs.ekds": saved });
  await tab.settled();
  assert.match(await tab.run(":run more.ekd"), /Dropit/);
  await drop(tab, { "more.ekd": "More = 6 Theirs" });
  await tab.settled();
  assert.equal(await tab.run("Expand(More)"), "42");
  assert.equal(await tab.page.locator(".is-error").count(), 0);
});

served("a photograph is said to be one, with a way on", async (visitor, url) => {
  const tab = await visitor.open(url);
  await drop(tab, { "IMG_0042.JPG": Buffer.from([0xff, 0xd8, 0xff, 0xe0]) });
  await tab.sees("is a picture", ".foot");
  await tab.press("Type the working");
  await tab.page.getByRole("textbox", { name: "Your working" }).waitFor();
});

served("stepping through an explanation keeps the step and the grid in view", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run(":run sessions/train.ekd\n:explain Puzzle");
  await tab.press("Step through");
  const next = tab.page.getByRole("button", { name: "Next" });
  const foot = (await tab.page.locator(".foot .prompt").boundingBox()) ?? assert.fail();
  while ((await next.getAttribute("aria-disabled")) === "false") {
    for (const part of [".explanation li.newest", ".explanation .marks"]) {
      const { y, height } = (await tab.page.locator(part).last().boundingBox()) ?? assert.fail();
      assert.ok(y > 0 && y + height <= foot.y, `${part} is out of view`);
    }
    await tab.page.keyboard.press("ArrowRight");
  }
});
