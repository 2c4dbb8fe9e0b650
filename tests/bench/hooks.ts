import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { markedHook } from "../../lib/host/wiring.ts";
import { storePath } from "../../lib/store/open.ts";
import { hasWordLists } from "../../lib/store/precheck_files.ts";
import { type Answer, decodeAnswer, hookEnvironment } from "../support/fire.ts";
import type { Installed } from "../support/installed.ts";
import { type Payload, type Payloads, payloads } from "../support/payloads.ts";
import { outputOf, run } from "../support/process.ts";
import { editCall } from "../support/tool_results.ts";
import { commandLine, type WiredHook, wiredHooks } from "../support/wired.ts";
import { type Data, LONG_SESSION } from "./data/folder.ts";
import { begin } from "./data/history.ts";
import { GUARD, REMINDER } from "./data/lessons.ts";
import { Random } from "./data/random.ts";
import { STEPS_PER_TURN, work } from "./data/steps.ts";
import { log } from "./data/text.ts";
import { keepThemes, THEME } from "./data/themes.ts";
import type { Trial } from "./measure.ts";
import { compound, recordedOutcome, resetStore, unreadByClaimGate } from "./product.ts";
import { line, type Row, type Table, verdict } from "./table.ts";

/** Dozens of lessons name `git`, some of them `git diff`, and none matches this. */
const EVERYDAY = "git status --short && git diff --stat src/order | tail -20";

/** No lesson's program occurs in this. */
const UNRELATED = "ls -la src/order | head -20";

/** It makes both kinds of claim, so the claim gate has to read the turn and judge it. */
const CLOSING = "I moved the order totals into `src/order`. All 1,495 tests pass.";

/** The hook rows, each on the very line that the installer wired. */
export async function hookTable(box: Installed, data: Data): Promise<Table> {
  const r = new Random(2);
  const cwd = data.checkouts[0]!;
  const projects = join(box.host, "projects");
  const empty = join(box.root, "empty.js");
  Deno.writeTextFileSync(empty, "");

  resetStore(box, data.store);
  cpSync(data.session, projects, { recursive: true });
  const catchUp = compound(box, "learn", "--json");
  outputOf(await run(...catchUp.command, catchUp), "Indexing the long session");
  keepThemes(r, box.state, cwd, 200);

  /** A lesson is delivered once a session, so a row that delivers needs a new one each time. */
  async function started(session: string = crypto.randomUUID()): Promise<Payloads> {
    const build = payloads(box, { cwd, session });
    outputOf(await box.fire(build.sessionStart()), "The session hook");
    return build;
  }

  function hook(
    payload: Payload,
    check: (answer: Answer, payload: Payload) => void,
    hooks = wiredHooks(box.host, payload),
  ): Trial {
    const [wired, ...others] = hooks;
    assert(wired && others.length === 0, `Expected one hook for ${payload.hook_event_name}`);
    return {
      command: commandLine(wired),
      cwd,
      env: { ...box.env, ...hookEnvironment(payload) },
      stdin: JSON.stringify(payload),
      verify: ({ stdout }) => check(decodeAnswer(stdout, payload.hook_event_name), payload),
    };
  }

  const silent = (answer: Answer) => assert.deepEqual(answer, {});
  const recordedAs = (outcome: string) => (answer: Answer, { tool_use_id }: Payload) => {
    silent(answer);
    assert.equal(recordedOutcome(box, tool_use_id), outcome);
  };
  /** In use, the lists are current: after a merge of the store's log only one call finds them old. */
  async function skipped(payload: Payload): Promise<Trial> {
    if (!hasWordLists({ path: storePath(box.state) })) await box.fire(ongoing.beforeBash("true"));
    return hook(payload, silent);
  }
  const ongoing = await started();
  const long = await started(LONG_SESSION);
  const gates = await gatesHooks(box, ongoing);

  // The claim gate's first reading of a session is not the work of one more turn.
  const longTranscript = long.stop().transcript_path;
  for (let turn = 0; unreadByClaimGate(box, LONG_SESSION, longTranscript) > 0; turn++) {
    assert(turn < 100, "The claim gate does not catch up");
    outputOf(await box.fire(long.stop(CLOSING)), "The session hook");
  }

  const rows: Row[] = [{
    work: "All hooks of a call with no lesson's program",
    ratio: 0.5,
    contender: () => skipped(ongoing.beforeBash(UNRELATED)),
    plus: () => skipped(ongoing.afterBash(UNRELATED, { output: log(r, 950) })),
  }, {
    work: "The same, with the program of many lessons",
    contender: () => skipped(ongoing.beforeBash(EVERYDAY)),
    plus: () => skipped(ongoing.afterBash(EVERYDAY, { output: log(r, 950) })),
  }, {
    work: "Before an edit that no lesson's path matches",
    ratio: 0.3,
    contender: () => skipped(ongoing.beforeTool("Edit", editCall(join(cwd, "src/a.ts")).input)),
  }, {
    work: "The gates hook, on an unrelated command",
    ratio: 0.3,
    contender: () => hook(ongoing.beforeBash(EVERYDAY), silent, gates),
  }, {
    work: "Delivers a reminder",
    ratio: 2,
    contender: async () =>
      hook(
        (await started()).afterBash(`${REMINDER.command} --port 8080`, { output: log(r, 950) }),
        ({ context }) => assert(context?.includes(REMINDER.text), "Nothing was delivered"),
      ),
  }, {
    work: "Denies a call",
    ratio: 2,
    contender: async () =>
      hook(
        (await started()).beforeBash(`cd web && ${GUARD.command}`),
        ({ decision }) => assert.equal(decision, "deny"),
      ),
  }, {
    work: "Records a failure",
    ratio: 2,
    contender: async () => {
      const error = `${log(r, 2000)}\nError: Cannot find module './routes.js'`;
      return hook((await started()).failedBash("npm run start", error), recordedAs("failed"));
    },
  }, {
    work: "A prompt, with 200 themes",
    ratio: 2,
    contender: async () =>
      hook(
        (await started()).prompt(THEME.prompt),
        ({ context }) => assert(context?.includes(THEME.text)),
      ),
  }, {
    work: "Stop, after one more turn of a long session",
    ratio: 3,
    contender: () => {
      const turn = begin(r, { cwd, session: LONG_SESSION, start: Date.now() });
      const path = work(turn, r, STEPS_PER_TURN).bash("npm test | tail", "1495 passed").say(CLOSING)
        .append(projects);
      const last = turn.toolUseIds.at(-1);
      return hook(long.stop(CLOSING), (answer) => {
        assert.equal(answer.decision, undefined);
        assert.equal(recordedOutcome(box, last), "ok");
        assert.equal(unreadByClaimGate(box, LONG_SESSION, path), 0);
      });
    },
  }];

  const baseline: Row = {
    work: "deno run, of an empty script",
    contender: () => ({ command: [Deno.execPath(), ["run", empty]], cwd, env: box.env, stdin: "" }),
  };
  return { baseline, rows, rounds: 201, isShuffled: true };
}

/** Switches the repository gates on, and takes their hook out of the settings to time it alone. */
async function gatesHooks(box: Installed, build: Payloads): Promise<WiredHook[]> {
  const settings = join(box.host, "settings.json");
  const without = Deno.readFileSync(settings);
  for (const gate of ["doc", "step", "policy"]) {
    outputOf(await box.compound("config", "set", `gates.${gate}`, "block"), "config set");
  }
  // A broken one would be silent too, so it has to refuse this.
  const file_path = join(box.project, "execution-log.md");
  const tick = build.beforeTool("Write", { file_path, content: "| 001 | complete |" });
  assert.equal((await box.fire(tick)).decision, "deny");
  const hooks = wiredHooks(box.host, tick).filter(({ command }) => markedHook(command) === "gates");
  Deno.writeFileSync(settings, without);
  return hooks;
}

/** How many hook processes the host waits for, by the installed settings. */
export function processCounts({ host, payloads: build }: Installed): string[] {
  const count = (work: string, target: number, ...events: Payload[]) => {
    const processes = events.flatMap((payload) => wiredHooks(host, payload)).length;
    return line(work, "", `${processes}`, verdict(processes, target));
  };
  const before = build.beforeBash(EVERYDAY);
  const read = { file_path: "README.md" };
  return [
    line("Hook processes", "", "count", "target"),
    count("A Bash call", 2, before, build.afterBash(EVERYDAY)),
    count("A Bash call that fails", 2, before, build.failedBash(EVERYDAY, "")),
    count("A prompt", 1, build.prompt(THEME.prompt)),
    count("A Read", 0, build.beforeTool("Read", read), build.afterTool("Read", read)),
  ];
}
