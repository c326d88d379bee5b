/** Times the built page: from opening to its first answer, and its engine beside the terminal program. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { EKD, FROM_DISK, launch, linkTo, PAGE, Visitor } from "../tests/browser.ts";

const RUNS = 5;
const JOBS = [
  "SumOver(Grid(10, 10))",
  "Count(Queens(6, 6), 7)",
  "Terms(Distinct(σ1-σ10))",
  ":generate size = 5, categories = 4, level = hard, seed = 7",
];

async function median(time: () => Promise<number>): Promise<string> {
  const times: number[] = [];
  while (times.length < RUNS) times.push(await time());
  return `${times.sort((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms`;
}

/** Notes when each piece of work begins and when its results show, by the page's own clock. */
const STOPWATCH = `new MutationObserver(([{ target }]) => performance.mark(target.ariaBusy))
  .observe(document, { subtree: true, attributeFilter: ["aria-busy"] })`;

const marks = (page: Page, isBusy: boolean) =>
  page.evaluate((name) => performance.getEntriesByName(name).map((mark) => mark.startTime), String(isBusy));

const browser = await launch();

/** Each run has a new profile, so nothing is cached or compiled beforehand. */
async function inPage(job?: string): Promise<number> {
  const visitor = await Visitor.arrive(browser);
  await visitor.context.addInitScript(STOPWATCH);
  const tab = await visitor.open(linkTo(FROM_DISK, ":trace Chromatic(a-b-c-e-a, a-r-b)"));
  await tab.settled();
  if (job) {
    await tab.page.evaluate(() => performance.clearMarks());
    await tab.run(job);
  }
  const start = job ? Math.min(...(await marks(tab.page, true))) : 0;
  const time = Math.max(...(await marks(tab.page, false))) - start;
  await visitor.leave();
  return time;
}

async function inTerminal(job: string): Promise<number> {
  const started = performance.now();
  execFileSync(EKD, ["--threads", "1", "-e", job]);
  return performance.now() - started;
}

const page = readFileSync(PAGE);
console.log(
  `The page is ${(page.length / 1e6).toFixed(2)} MB, and ${(gzipSync(page).length / 1e6).toFixed(2)} MB gzipped.`,
);
console.log(`A link's derivation shows ${await median(inPage)} after opening.\n`);
console.log("| statement | page | terminal, one thread |\n| --- | --- | --- |");
for (const job of JOBS) {
  console.log(`| \`${job}\` | ${await median(() => inPage(job))} | ${await median(() => inTerminal(job))} |`);
}
await browser.close();
