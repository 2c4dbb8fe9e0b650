import assert from "node:assert/strict";
import { readSession } from "../../../lib/session/replay/read_session.ts";
import { COUNTER, shareJob, startWorker, type Task } from "../../../lib/session/replay/threads.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { transcript } from "../../support/transcripts.ts";
import { history } from "./support.ts";

function sessions(box: Sandbox, count: number) {
  return Array.from({ length: count }, (_, n) => ({
    path: transcript({ cwd: box.project }).bash(`echo ${n}`).write(history(box)),
    hasAgentsBeside: false,
  }));
}

/** Keeps the calling thread from taking inputs until a real worker has answered `count`. */
function withHeadStart(worker: Worker, count: number, seen: Task[] = []) {
  return {
    postMessage(task: Task, transfer: unknown): void {
      worker.postMessage(task, transfer as Transferable[]);
      seen.push(task);
      for (let answered; (answered = Atomics.load(task.counters, COUNTER.answered)) < count;) {
        assert.notEqual(
          Atomics.wait(task.counters, COUNTER.answered, answered, 60_000),
          "timed-out",
        );
      }
    },
  };
}

Deno.test("outputs come in order, and a worker runs only so far ahead of them", async () => {
  await using box = await sandbox();
  using stack = new DisposableStack();
  const inputs = sessions(box, 80);
  const tasks: Task[] = [];
  const expected = inputs.map(readSession);
  const outputs = shareJob([withHeadStart(startWorker(stack), 32, tasks)], "readSession", inputs);

  const first = outputs.next().value;
  await new Promise((resolve) => setTimeout(resolve, 100));

  assert(Atomics.load(tasks[0]!.counters, COUNTER.taken) <= 33);
  assert.deepEqual([first, ...outputs], expected);
});

Deno.test("an error in a worker's job is thrown here, with its class", async () => {
  await using box = await sandbox();
  using stack = new DisposableStack();
  const inputs = [...sessions(box, 1), undefined!];
  const outputs = shareJob([withHeadStart(startWorker(stack), 2)], "readSession", inputs);

  assert.equal(outputs.next().value?.files.size, 1);
  assert.throws(() => outputs.next(), TypeError);
});

Deno.test("what a worker took before it died is done here", async () => {
  await using box = await sandbox();
  const inputs = sessions(box, 3);
  const dying = {
    postMessage({ counters, port }: Task): void {
      Atomics.add(counters, COUNTER.taken, 1);
      port.close();
    },
  };

  assert.deepEqual([...shareJob([dying], "readSession", inputs, 10)], inputs.map(readSession));
});
