/** The page's end of the worker. A static host allows no shared memory, so to stop is to start a new worker. */

import type { Bytes, Crash, EngineEvent, Methods, Opening, Progress, Report } from "./protocol.ts";

export type Halt = Crash | { cause: "stop" };

/** A call that was cut short. The listener has been told why. */
export class Halted extends Error {}

export interface Listener {
  /** All that a new worker needs to carry on. */
  opening(): Opening;
  hear(event: EngineEvent, bytes: Bytes): void;
  halted(halt: Halt): void;
}

type Result<M extends keyof Methods> = Promise<ReturnType<Methods[M]>>;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  progress: Progress | undefined;
  private worker: Worker | undefined;
  private opened: Promise<void> | undefined;
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  private calls = 0;

  constructor(private readonly listener: Listener) {}

  /** Resolves once the session is open. After a halt, the next call opens it again. */
  ready(): Promise<void> {
    this.opened ??= this.open();
    return this.opened;
  }

  async call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Result<M> {
    await this.ready();
    return this.send(this.worker, method, args);
  }

  stop(): void {
    this.halt({ cause: "stop" });
  }

  private async open(): Promise<void> {
    const worker = new Worker(workerUrl);
    this.worker = worker;
    worker.onmessage = ({ data }) => this.receive(data);
    worker.onerror = (error) => this.halt({ cause: "fault", detail: error.message ?? "it could not start" });
    const packedEngine = document.getElementById("engine")?.textContent ?? "";
    await this.send(worker, "open", [packedEngine, this.listener.opening()]);
  }

  private send<M extends keyof Methods>(worker: Worker | undefined, method: M, args: unknown[]): Result<M> {
    return new Promise((resolve, reject) => {
      if (!worker || worker !== this.worker) return reject(new Halted());
      this.waiting.set(++this.calls, { resolve, reject });
      worker.postMessage({ id: this.calls, method, args });
    });
  }

  private receive(report: Report): void {
    if (report.type === "crash") {
      this.halt(report);
    } else if (report.type === "progress") {
      this.progress = report;
    } else if (report.type === "event") {
      if (report.event.type === "end") this.progress = undefined;
      this.listener.hear(report.event, report.bytes);
    } else {
      const caller = this.waiting.get(report.id);
      this.waiting.delete(report.id);
      if (report.type === "return") caller?.resolve(report.value as never);
      else caller?.reject(new Error(report.message));
    }
  }

  private halt(halt: Halt): void {
    if (this.worker) {
      this.worker.onmessage = null;
      this.worker.terminate();
    }
    this.worker = this.opened = this.progress = undefined;
    for (const { reject } of this.waiting.values()) reject(new Halted());
    this.waiting.clear();
    this.listener.halted(halt);
  }
}
