/** Each view fits a phone, and passes axe's rules for screen readers and for contrast. */

import assert from "node:assert/strict";
import axe from "axe-core";
import type { Tab } from "./browser.ts";
import { served } from "./visit.ts";

async function audit({ page }: Tab, view: string): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa"] })');
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${view}: ${id}: ${html.slice(0, 200)}`)),
    [],
  );
  const overflows = () =>
    [...document.querySelectorAll("html, dialog, .screen")].some((box) => box.scrollWidth > box.clientWidth);
  assert.equal(await page.evaluate(overflows), false, `${view} is wider than the screen`);
}

for (const colorScheme of ["light", "dark"] as const) {
  served(
    `every view is usable on a phone, in ${colorScheme}`,
    async (visitor, url) => {
      const tab = await visitor.open(url);
      await audit(tab, "the start page");
      await tab.run(
        ":run sessions/train.ekd\n:explain Puzzle\n:trace Chromatic(a-b-c-e-a, a-r-b)\nδij + Oops\n10^200\n6 * 7",
      );
      assert.match(await tab.page.locator("body > [role=status]").innerText(), /42/);
      await audit(tab, "a notebook");
      for (const view of ["Solve it by hand", "Draw a graph", "Present", "Share", "Download"]) {
        await tab.press(view);
        await tab.page.getByRole("dialog").waitFor();
        await audit(tab, view);
        await tab.press("Close");
      }
    },
    { colorScheme, viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
  );
}
