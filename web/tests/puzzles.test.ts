/** Solving puzzles by hand, and making them. */

import assert from "node:assert/strict";
import { linkTo, type Tab } from "./browser.ts";
import { served } from "./visit.ts";

const PETS =
  "Values Ada, Ben\nPets = Distinct(Cat, Dog)\nClue = δ Cat {Ada}  // Ada keeps the cat.\nPuzzle = Pets Clue";

async function tick(tab: Tab, items: string): Promise<void> {
  await tab.press(`${items}: open`);
  await tab.press(`${items}: no`);
}

const cell = (tab: Tab, row: number, column: number) => tab.page.getByLabel(`Row ${row}, column ${column}`);

served("a link to a puzzle opens on an empty grid, and its solution stays folded", async (visitor, url) => {
  const tab = await visitor.open(linkTo(url, `${PETS}\n:solve Puzzle\n:explain Puzzle`));
  await tab.sees("Ada keeps the cat.", ".clues");
  assert.equal(await tab.page.getByRole("button", { name: /: open$/ }).count(), 4);
  await tab.press("Ada and Dog: open");
  await tab.press("Close");
  await tab.page.reload();
  await tab.cells.nth(5).waitFor();
  assert.equal(await tab.page.locator("main .output:visible").count(), 0);
  await tab.page.getByText("Show the result").first().click();
  await tab.sees("This is the only solution");
  assert.equal(await tab.run("Count(Puzzle)"), "1");
  assert.ok(await tab.cells.last().locator(".output").isVisible());
});

served("each shipped puzzle opens on its grid, with no solution in sight", async (visitor, url) => {
  const tab = await visitor.open(url);
  for (const title of [/^Train/, /^Family/, /^Fortune/, /^Zebra/, /^A sudoku/]) {
    await tab.press(title);
    await tab.page.getByRole("table", { name: "Grid" }).waitFor();
    await tab.press("Close");
    assert.equal(await tab.page.locator("main table:visible").count(), 0);
    await tab.press("ekd: start page");
  }
});

served(
  "the grid and the sheet use a clue that was defined again, and Check names a wrong mark",
  async (visitor, url) => {
    const tab = await visitor.open(url);
    await tab.run(`${PETS}\nClue = δ Cat {Ben}  // Ben keeps the cat.`);
    await tab.press("Solve it by hand");
    await tab.sees("Ben keeps the cat.", ".clues");
    assert.match(String(await tab.downloaded(() => tab.press("Sheet"))), /Ben keeps the cat/);
    await tab.press("Ada and Cat: open");
    await tab.press("Check");
    await tab.sees("right so far", ".advice");
    await tab.press("Ada and Dog: open");
    await tab.press("Check");
    await tab.sees(/^It is wrong to say that Dog is not Ada's\.$/, ".advice");
    await tab.press("Ada and Dog: no");
    await tick(tab, "Ben and Cat");
    await tab.sees("the puzzle is solved", ".advice");
  },
);

served("a puzzle whose name has been given to another is played as it was, and says so", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run(`${PETS}\nPuzzle = 0`);
  await tab.press("Solve it by hand");
  await tab.sees("as it was defined here", "dialog");
  await tab.sees("Ada keeps the cat.", ".clues");
});

served("variables in no category may share a value, so a mark crosses none of the others out", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run("Values 3\nRule = Distinct(a, b, c)\nClue = δ x y z {1}\nPuzzle = Rule Clue");
  await tab.press("Solve it by hand");
  await tick(tab, "1 and x");
  const crossed = () => tab.page.locator(".implied").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  assert.deepEqual(await crossed(), ["2 and x: no, by another mark", "3 and x: no, by another mark"]);
  await tick(tab, "1 and a");
  assert.equal((await crossed()).length, 2 + 4);
});

served("the sudoku is filled in by keys, checked, hinted to the end, and kept", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.press(/^A sudoku/);
  await cell(tab, 1, 3).focus();
  assert.equal(await tab.page.getByRole("combobox").count(), 81 - 30);
  for (const key of ["2", "ArrowRight", "1", "6"]) await tab.page.keyboard.press(key);
  await tab.press("Check");
  await tab.sees(/^It is wrong to say that r1c3 is 2\.$/, ".advice");
  assert.doesNotMatch(await tab.page.locator(".advice").innerText(), /r1c4/);
  await cell(tab, 1, 3).press("Backspace");
  while ((await tab.page.locator('option[value=""]:checked').count()) > 0) {
    await tab.press("Hint");
    await tab.press("Mark it");
  }
  await tab.sees("the puzzle is solved", ".advice");
  await tab.page.reload();
  await tab.press("Solve it by hand");
  await cell(tab, 9, 1).waitFor();
  assert.equal((await tab.page.locator("tr:last-child option:checked").allTextContents()).join(""), "345261");
});

served("a typed hint shows a table, in which its own marks stand out", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run(":run sessions/train.ekd\n:hint Puzzle\n:hint Puzzle");
  const last = tab.cells.last();
  assert.equal(await last.locator('ol[start="2"] > li').count(), 1);
  assert.equal(await last.locator("thead th").count(), 6);
  assert.ok((await last.locator('td > [data-step="1"]:not(.newest)').count()) > 0);
  assert.ok((await last.locator('td > [data-step="2"].newest').count()) > 0);
});

served("a puzzle that was generated is played beside the visitor's work", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run("Puzzle = 6\n:generate size = 3, categories = 2, seed = 4");
  await tab.press("Play it");
  await tab.press("Hint");
  await tab.page.locator(".hinted").first().waitFor();
  await tab.page.goBack();
  await tab.sees(":generate");
  assert.equal(await tab.run("Expand(Puzzle)"), "6");
});

served("a suggested clue is taken into its puzzle", async (visitor, url) => {
  const tab = await visitor.open(url);
  await tab.run("Values 3\nRule = Distinct(a, b, c)\nClue = δ a {1}\nP = Rule Clue\n:suggest P");
  await tab.press(/^Take the clue/);
  await tab.cells.nth(6).waitFor();
  assert.equal(await tab.run("Count(P)"), "1");
  await tab.press("Solve it by hand");
  await tab.sees("NewClue", ".clues");
});

served(
  "on a phone, squares are large enough for a finger, and a plot's labels to read",
  async (visitor, url) => {
    const tab = await visitor.open(url);
    for (const title of [/^Zebra/, /^A sudoku/]) {
      await tab.press(title);
      const square = await tab.page.locator(".board td > :is(button, select)").first().boundingBox();
      assert.ok(square && square.width >= 30 && square.height >= 30, JSON.stringify(square));
      await tab.press("Close");
      await tab.press("ekd: start page");
    }
    await tab.run("Roots(Chromatic(Petersen()))");
    const label = await tab.page.locator(".plot text").first().boundingBox();
    assert.ok(label && label.height >= 10, JSON.stringify(label));
  },
  { viewport: { width: 360, height: 700 } },
);
