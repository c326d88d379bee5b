/** Opens the built page in the system's Chromium, and uses it as a visitor does. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";

export const PAGE = resolve("dist/index.html");
export const FROM_DISK = pathToFileURL(PAGE).href;
/** The terminal program, to hold the page against. */
export const EKD = resolve(process.env.EKD ?? "../target/release/ekd");

export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A static host: it gives the file, and no special headers. */
export async function serve(): Promise<{ url: string; close(): void }> {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(PAGE)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/course/ekd.html`,
    close: () => server.close(),
  };
}

export const linkTo = (url: string, script: string, word = "script"): string =>
  `${url}#${word}=${encodeURIComponent(script)}`;

export class Tab {
  readonly prompt: Locator;
  readonly cells: Locator;

  constructor(readonly page: Page) {
    this.prompt = page.getByRole("textbox", { name: "Statement" });
    this.cells = page.locator("main .cell");
  }

  /** Waits until all that was run shows. */
  async settled(): Promise<void> {
    await this.page.locator('main[aria-busy="false"]').waitFor({ state: "attached" });
  }

  async start(text: string): Promise<void> {
    await this.prompt.fill(text);
    await this.page.getByRole("button", { name: "Run", exact: true }).click();
  }

  /** Runs text, and gives what its last statement shows, without spaces. */
  async run(text: string): Promise<string> {
    await this.start(text);
    await this.settled();
    const shown = await this.cells.last().locator(".output, .halt").allTextContents();
    return shown.join("").replace(/\s/g, "");
  }

  press(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  async sees(text: string | RegExp, within = "main"): Promise<void> {
    await this.page.locator(within).getByText(text).first().waitFor();
  }

  async downloaded(act: () => Promise<unknown>): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await download.path());
  }

  async choose(name: string, buffer: Buffer): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Open")]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
  }
}

/** Someone with a browser profile of their own. */
export class Visitor {
  /** Errors that the page let slip, and requests for anything but itself. */
  private readonly faults: string[] = [];

  private constructor(readonly context: BrowserContext) {
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => this.faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) this.faults.push(request.url());
    });
  }

  static async arrive(browser: Browser, options: BrowserContextOptions = {}): Promise<Visitor> {
    return new Visitor(await browser.newContext({ reducedMotion: "reduce", ...options }));
  }

  async open(url: string): Promise<Tab> {
    const page = await this.context.newPage();
    await page.goto(url);
    await page.locator("main > *").waitFor({ state: "attached" });
    return new Tab(page);
  }

  async leave(): Promise<void> {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }
}
