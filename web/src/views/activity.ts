/** The line that shows long work, with its Stop button. */

import type { Engine } from "../engine/engine.ts";
import { button, h } from "./dom.ts";
import { announce, complain } from "./notices.ts";

const QUIET_MILLISECONDS = 400;

export class Activity {
  private readonly words = h("span");
  private readonly bar = h("progress", { "aria-label": "Progress" });
  private readonly stopper = button({ class: "small" }, () => this.stop(), "Stop");
  readonly element = h("div", { class: "activity", hidden: true }, this.bar, this.words, this.stopper);
  private readonly engines: Engine[] = [];
  private timer: ReturnType<typeof setInterval> | undefined;

  /** `tick` is called while the line shows, and once when it goes. */
  constructor(private readonly tick: (isShowing: boolean) => void = () => {}) {}

  get isBusy(): boolean {
    return this.engines.length > 0;
  }

  stop(): void {
    this.engines.at(-1)?.stop();
  }

  /** Gives `undefined` where the work was stopped or failed, which the visitor has then been told. */
  async during<T>(engine: Engine, work: Promise<T>): Promise<T | undefined> {
    const started = performance.now();
    this.engines.push(engine);
    this.timer ??= setInterval(() => this.draw(performance.now() - started), 100);
    try {
      return await work;
    } catch (error) {
      complain(error);
      return undefined;
    } finally {
      this.engines.splice(this.engines.indexOf(engine), 1);
      if (!this.isBusy) {
        clearInterval(this.timer);
        this.timer = undefined;
        if (!this.element.hidden) announce("Done.");
        this.element.hidden = true;
        this.tick(false);
      }
    }
  }

  private draw(elapsed: number): void {
    if (elapsed < QUIET_MILLISECONDS) return;
    if (this.element.hidden) announce("Working. The Stop button ends it.");
    const { task = "working", done = 0, total = 0 } = this.engines.at(-1)?.progress ?? {};
    this.element.hidden = false;
    if (total > 0) this.bar.value = done / total;
    else this.bar.removeAttribute("value");
    this.words.textContent = `${task}${total > 0 ? `: ${done} of ${total}` : ""}, ${(elapsed / 1000).toFixed(0)} s`;
    this.tick(true);
  }
}
