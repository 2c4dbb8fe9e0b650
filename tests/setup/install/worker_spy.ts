/** Preloaded into the CLI, this tells on stderr how its workers fare: it hides their failure. */

import type { Task } from "../../../lib/session/replay/threads.ts";

function tell(text: string): void {
  Deno.stderr.writeSync(new TextEncoder().encode(`${text}\n`));
}

Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });

globalThis.Worker = class extends Worker {
  constructor(...args: ConstructorParameters<typeof Worker>) {
    super(...args);
    this.addEventListener("message", ({ data }) => tell(`worker ${data ? "answered" : "failed"}`));
    this.addEventListener("error", () => tell("worker failed"));
  }

  /** A replay's worker answers on a port, and counts its answers in the last of its counters. */
  override postMessage(task: Partial<Task>, transfer?: unknown): void {
    super.postMessage(task, transfer as Transferable[]);
    if (task.job !== "readSession") return;
    const { counters } = task as Task;
    const waited = Atomics.wait(counters, counters.length - 1, 0, 60_000);
    tell(`worker ${waited === "timed-out" ? "failed" : "answered"}`);
  }
};
