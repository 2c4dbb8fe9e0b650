import assert from "node:assert/strict";
import { indexCall } from "../../../lib/learn/history/index_call.ts";
import { Recorder } from "../../../lib/learn/history/recorder.ts";
import { backtest, passes } from "../../../lib/learn/lessons/backtest.ts";
import { type Scratch, scratchWorkspace } from "./scratch_workspace.ts";

function record({ store, here }: Scratch, ending: "ok" | "failed", ...commands: string[]): void {
  const origin = { session: here.root, agent: "", cwd: here.root, at: 1 };
  const output = ending === "ok" ? "done" : "error: it went wrong";
  for (const input of commands) {
    const call = { id: crypto.randomUUID(), kind: "shell", tool: "Bash", input } as const;
    const indexed = indexCall({ type: "result", ...origin, ...call, ending, output })!;
    store.transaction(() => new Recorder(store).call(indexed, here));
  }
}

Deno.test("a backtest counts the failures met and the good calls interrupted, by project", () => {
  using scratch = scratchWorkspace();
  record(scratch, "failed", "make", "make all", "npm test");
  record(scratch, "ok", "make clean", "make -j4", "echo make");
  record(scratch.repository("other"), "ok", "make");
  const triggers = { commands: ["make"], fixes: ["make -j4"] };

  assert.deepEqual(
    backtest(scratch.store, [{ triggers, project: scratch.here.project }, { triggers }]),
    [{ caught: 2, interrupted: 1 }, { caught: 2, interrupted: 2 }],
  );
});

Deno.test("a backtest sees through quoting, as the hooks do", () => {
  using scratch = scratchWorkspace();
  const commands = [`git "pu"sh`, `g'it' push`, String.raw`g\it push`];
  const triggers = { commands: ["git push"] };
  scratch.add("Pull first", { triggers });
  record(scratch, "ok", ...commands);

  for (const command of commands) assert.deepEqual(scratch.fired({ command }), ["Pull first"]);
  assert.deepEqual(backtest(scratch.store, [{ triggers }]), [{ caught: 0, interrupted: 3 }]);
});

Deno.test("among many programs each meets its own calls, though one name starts another", () => {
  using scratch = scratchWorkspace();
  const programs = ["g", "g++", "python3", "python3.12", ..."abcdefhijk"];
  record(scratch, "ok", ...programs.map((program) => `cd src && ${program} x`), "python3-config");

  assert.deepEqual(
    backtest(scratch.store, programs.map((program) => ({ triggers: { commands: [program] } }))),
    programs.map(() => ({ caught: 0, interrupted: 1 })),
  );
});

Deno.test("a call that a guard would never stop does not count against it", () => {
  using scratch = scratchWorkspace();
  record(scratch, "failed", "git push");
  record(scratch, "ok", "git status", "git log");

  assert.deepEqual(
    backtest(scratch.store, [{ triggers: { commands: ["git"] }, stopping: true }]),
    [{ caught: 1, interrupted: 0 }],
  );
});

Deno.test("a guard passes with one good call in ten, and no more", () => {
  assert(passes({ caught: 9, interrupted: 1 }));
  assert(passes({ caught: 0, interrupted: 0 }));
  assert(!passes({ caught: 8, interrupted: 1 }));
});
