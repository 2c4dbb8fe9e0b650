/** Doing a job for many inputs on several threads, which take the inputs from one counter. */

import { type MessagePort as NodePort, receiveMessageOnPort } from "node:worker_threads";
import { COMMAND_WAIT_MS } from "../../base/limits.ts";
import { type InputOf, type JobName, type OutputOf, runJob } from "./jobs.ts";

/** What a worker is sent. */
export interface Task<Name extends JobName = JobName> {
  job: Name;
  inputs: readonly InputOf<Name>[];
  /** In shared memory, at the places that `COUNTER` names. */
  counters: Int32Array;
  port: MessagePort;
}

/** A worker's answer for one input. It has no output if the job failed. */
interface Answer<Name extends JobName> {
  index: number;
  output?: OutputOf<Name>;
}

/** How many inputs have been taken, how many outputs used, and how many answers sent. */
export const COUNTER = { taken: 0, used: 1, answered: 2 } as const;

/** Bounds the memory of the outputs that wait for their turn. */
const MOST_AHEAD = 32;

/** Starts a worker, which ends with `stack`. */
export function startWorker(stack: DisposableStack): Worker {
  // The installer bundles the worker apart, and puts it beside the CLI's bundle.
  const entry = new URL(`replay_worker${import.meta.url.slice(-3)}`, import.meta.url);
  const worker = new Worker(entry, { type: "module" });
  // One that cannot start takes no input.
  worker.onerror = (event) => event.preventDefault();
  return stack.adopt(worker, () => worker.terminate());
}

/**
 * The job's output for each input, in order. While the next is not ready this thread takes inputs
 * too, and it does again whatever a worker failed at, so that an error is thrown here.
 */
export function* shareJob<Name extends JobName>(
  workers: readonly Pick<Worker, "postMessage">[],
  job: Name,
  inputs: readonly InputOf<Name>[],
  patience = COMMAND_WAIT_MS,
): Generator<OutputOf<Name>, undefined> {
  const size = Object.keys(COUNTER).length * Int32Array.BYTES_PER_ELEMENT;
  const counters = new Int32Array(new SharedArrayBuffer(size));
  using stack = new DisposableStack();
  const ports = workers.map((worker) => {
    const { port1, port2: port } = new MessageChannel();
    worker.postMessage({ job, inputs, counters, port } satisfies Task<Name>, [port]);
    return stack.adopt(port1, () => port1.close()) as unknown as NodePort;
  });
  const ready = new Map<number, OutputOf<Name> | undefined>();

  /** Receives an answer, or else does a job, or else waits. False if the wait was in vain. */
  function advance(): boolean {
    const answered = Atomics.load(counters, COUNTER.answered);
    for (const port of ports) {
      const answer: Answer<Name> | undefined = receiveMessageOnPort(port)?.message;
      if (answer) return !!ready.set(answer.index, answer.output);
    }
    const index = take(counters, inputs.length);
    if (index !== undefined) return !!ready.set(index, runJob(job, inputs[index]!));
    return Atomics.wait(counters, COUNTER.answered, answered, patience) !== "timed-out";
  }

  for (const [index, input] of inputs.entries()) {
    while (!ready.has(index) && advance());
    const output = ready.get(index) ?? runJob(job, input);
    ready.delete(index);
    increase(counters, COUNTER.used);
    yield output;
  }
}

/** A worker's share of a task. */
export function workOn({ job, inputs, counters, port }: Task): void {
  while (Atomics.load(counters, COUNTER.taken) < inputs.length) {
    const used = Atomics.load(counters, COUNTER.used);
    const index = take(counters, inputs.length);
    if (index === undefined) {
      if (Atomics.load(counters, COUNTER.taken) < inputs.length) {
        Atomics.wait(counters, COUNTER.used, used);
      }
      continue;
    }
    try {
      port.postMessage({ index, output: runJob(job, inputs[index]!) });
    } catch {
      port.postMessage({ index });
    }
    increase(counters, COUNTER.answered);
  }
}

/** The index of the next input, unless all are taken or it is too far ahead. */
function take(counters: Int32Array, count: number): number | undefined {
  while (true) {
    const index = Atomics.load(counters, COUNTER.taken);
    if (index >= Math.min(count, Atomics.load(counters, COUNTER.used) + MOST_AHEAD)) {
      return undefined;
    }
    if (Atomics.compareExchange(counters, COUNTER.taken, index, index + 1) === index) return index;
  }
}

function increase(counters: Int32Array, counter: number): void {
  Atomics.add(counters, counter, 1);
  Atomics.notify(counters, counter);
}
