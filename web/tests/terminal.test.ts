/** The page and the terminal give the same results, and open one another's files. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { EKD, type Tab } from "./browser.ts";
import { served, servedAndFromDisk } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "ekd-"));
after(() => rmSync(folder, { recursive: true }));

const ekd = (...args: string[]) => execFileSync(EKD, args, { cwd: "..", encoding: "utf8", maxBuffer: 1 << 28 });

async function savedFrom(tab: Tab, name: string): Promise<string> {
  await tab.press("Download");
  writeFileSync(join(folder, name), await tab.downloaded(() => tab.press("Session as .ekds")));
  await tab.press("Close");
  return join(folder, name);
}

for (const script of readdirSync("../sessions").filter((name) => name.endsWith(".ekd"))) {
  served(`${script} gives the terminal's results`, async (visitor, url) => {
    const tab = await visitor.open(url);
    await tab.run(`:run sessions/${script}`);
    assert.equal(await tab.page.locator(".is-error, .halt").count(), 0);
    const [ours, theirs] = [await savedFrom(tab, `page-${script}s`), join(folder, `terminal-${script}s`)];
    ekd("--session", theirs, "-e", `:run sessions/${script}`);
    // A replay computes each result natively, and fails where the one that the page recorded differs.
    const [replayed, expected] = [ours, theirs].map((file) => ekd("--json", "--replay", file).replace(file, ""));
    assert.match(replayed ?? "", /Every result is as it was recorded/);
    assert.equal(replayed, expected);
  });
}

servedAndFromDisk(
  "a session of the first release opens, and goes back to the terminal with more",
  async (visitor, url) => {
    const tab = await visitor.open(url);
    await tab.choose("v1.ekds", readFileSync("../tests/formats/v1.ekds"));
    await tab.settled();
    assert.ok((await tab.cells.count()) > 10);
    await tab.run("Added = 6 * 7");
    await tab.page.reload();
    await tab.cells.first().waitFor();
    const saved = await savedFrom(tab, "more.ekds");
    assert.equal(ekd("-e", `:load "${saved}"`, "-e", "Expand(Added)").trim(), "42");
  },
);

served("a cut session opens as far as it goes, with a warning", async (visitor, url) => {
  const whole = join(folder, "whole.ekds");
  ekd("--session", whole, "-e", "A = 6; B = 7; C = 8");
  const tab = await visitor.open(url);
  await tab.choose("cut.ekds", readFileSync(whole).subarray(0, -5));
  await tab.sees("cut.ekds is damaged or cut short");
  assert.equal(await tab.run("Expand(A B)"), "42");
});

served("exports are the terminal's, from the menu and from the prompt", async (visitor, url) => {
  const script = ":note # Trees\nT = Graph(a-b-c, b-e)\n:trace Chromatic(T)";
  const tab = await visitor.open(url);
  await tab.run(script);
  const exported = (format: string, rest: string) => {
    ekd("-e", script, "-e", `:export "${join(folder, `out.${format}`)}"${rest}`);
    return readFileSync(join(folder, `out.${format}`), "utf8");
  };
  assert.equal(String(await tab.downloaded(() => tab.start(":export t.svg, T"))), exported("svg", ", T"));
  await tab.press("Download");
  for (const format of ["html", "tex", "md"]) {
    const worksheet = await tab.downloaded(() => tab.press(`Worksheet as .${format}`));
    assert.equal(String(worksheet), exported(format, ", input = no, answers = no"));
  }
});
