import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findTranscripts } from "../../../lib/learn/history/find_transcripts.ts";
import { waitingCandidates } from "../../../lib/learn/queue/candidates.ts";
import { dueSession } from "../../../lib/learn/review/schedule.ts";
import { openStore } from "../../../lib/store/open.ts";
import { settingsPath } from "../../../lib/store/settings/settings.ts";
import {
  deno,
  launch,
  launcherOf,
  put,
  settingsOf,
  variantOf,
} from "../../setup/install/support.ts";
import { prebuilt } from "../../support/built_release.ts";
import { fireHooks } from "../../support/fire.ts";
import { hostBinary, type ModelRun, runWithModel, say, type Turn } from "../../support/host/mod.ts";
import { payloads } from "../../support/payloads.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { wiredHooks } from "../../support/wired.ts";
import { advises, type HostOnPath, hostOnPath } from "./support.ts";

const ON = ["config", "set", "review.enabled", "on"];
const DROP = advises({ verdict: "drop", reason: "Routine.", quote: "A session made 24 edits" });

// A detached review has no parent left to wait for it, and needs the model for as long as it runs.
const UNTIL_REVIEWS_END =
  `while ps -A -ww -o args= | grep -F "$APP" | grep -q '[q]ueue review'; do sleep 0.1; done`;

async function install(box: Sandbox, ...args: string[]): Promise<void> {
  await deno(box, "run", "-A", await prebuilt(), "install", "--yes", ...args);
}

/** Runs sessions of the real host side by side, each with 24 edits, and whatever they start. */
async function busySessions(box: Sandbox, host: HostOnPath, count: number): Promise<ModelRun> {
  const work: Turn = ({ body }) => {
    if (body.messages.some(({ role }) => role === "assistant")) return say("Done.");
    const write = () => ({
      name: "Write",
      input: { file_path: join(box.project, `${crypto.randomUUID()}.txt`), content: "text" },
    });
    return { calls: Array.from({ length: 24 }, write) };
  };
  const session = '"$0" --print --allowedTools=Write "Write the files" </dev/null & ';
  return await runWithModel(
    box,
    { main: Array(2 * count).fill(work), side: [DROP, DROP] },
    ["/bin/sh", "-c", `${session.repeat(count)} wait; ${UNTIL_REVIEWS_END}`, await hostBinary()],
    { env: { ...host.env, APP: box.app } },
  );
}

Deno.test("with the review off no hook may start a process, even if the state says on", async () => {
  await using box = await sandbox();
  put(settingsPath(box.state), '{"review.enabled": true}');
  await install(box);
  const host = await hostOnPath(box);

  const run = await busySessions(box, host, 1);

  assert.doesNotMatch(Deno.readTextFileSync(settingsOf(box)), / -A |--allow-(run|all)|:review/);
  assert.deepEqual([run.requests.map(({ lane }) => lane), host.starts()], [["main", "main"], []]);
  assert(!existsSync(join(box.state, "reviews")));
  using store = openStore(box.state);
  assert.deepEqual(waitingCandidates(store).map(({ source }) => source), ["audit"]);
});

Deno.test("two sessions that end together make one review, which fires no hook and is not mined", async () => {
  await using box = await sandbox();
  const log = join(box.root, "sessions.log");
  const theirs = [{ hooks: [{ type: "command", command: `echo started >> '${log}'` }] }];
  put(settingsOf(box), JSON.stringify({ hooks: { SessionStart: theirs } }));
  await install(box);
  await launch(box, ...ON, "--yes");
  const host = await hostOnPath(box);

  const run = await busySessions(box, host, 2);

  assert.equal(run.requests.filter(({ lane }) => lane !== "main").length, 1);
  assert(run.request(0, "side").contains("person: Write the files"));
  assert.equal(host.starts().length, 1);
  assert.equal(Deno.readTextFileSync(log), "started\nstarted\n");
  assert.equal(findTranscripts([join(box.host, "projects")]).files.length, 2);
  assert(!existsSync(join(box.state, "hooks.log")));
  await launch(box, "learn");
  using store = openStore(box.state);
  assert.equal(store.all("SELECT 1 FROM sessions").length, 2);
  const [reviewed, turnedAway] = waitingCandidates(store).sort((a) => a.advice ? -1 : 1);
  assert.deepEqual([reviewed!.advice?.verdict, turnedAway!.advice], ["drop", undefined]);
  assert.equal(dueSession(store, Date.now() + 22 * 3_600_000), turnedAway!.evidence[0]!.session);
  const { systemMessage } = await fireHooks(box, payloads(box).sessionStart());
  assert.match(systemMessage!, /advice on 1 candidate \(drop 1\)/);
});

Deno.test("the review hook needs nothing of the session hook that runs beside it", async () => {
  await using box = await sandbox();
  await install(box);
  await launch(box, ...ON, "--yes");
  const host = await hostOnPath(box);
  const session = payloads(box);
  await fireHooks(box, session.sessionStart());
  for (let n = 0; n < 24; n++) await fireHooks(box, session.afterEdit(`file-${n}.ts`));
  const end = session.sessionEnd();
  const { command } = wiredHooks(box.host, end).find(({ command }) => command.endsWith("review"))!;

  const run = await runWithModel(
    box,
    { main: [], side: [DROP] },
    ["/bin/sh", "-c", `/bin/sh -c "$0"; ${UNTIL_REVIEWS_END}`, command],
    { env: { ...host.env, APP: box.app }, stdin: JSON.stringify(end) },
  );

  assert.deepEqual([run.stdout, run.stderr, run.requests.length], ["", "", 1]);
});

Deno.test("switching on takes a yes and survives an install, and both ways back are exact", async () => {
  await using box = await sandbox();
  const settings = (): string => Deno.readTextFileSync(settingsOf(box));
  const original = '{\r\n\t"model": "opus",\r\n\t"hooks": { "SessionEnd": [] }\r\n}';
  put(settingsOf(box), original);
  assert.match((await box.compound(...ON, "--yes")).stderr, /Run `compound install` first/);
  await install(box);
  const off = settings();

  const unasked = await box.run(launcherOf(box), ON);
  assert.match(unasked.stderr, /once in 21 hours[^]*\$0\.50[^]*Add --yes/);
  assert.deepEqual([unasked.code, settings()], [2, off]);
  assert.equal(await launch(box, "config", "get", "review.enabled"), "off\n");

  await launch(box, ...ON, "--yes");
  const on = settings();
  assert.equal(on.match(/#compound:review/g)?.length, 1);
  await install(box);
  assert.equal(settings(), on);

  for (const back of [["set", "review.enabled", "off"], ["unset", "review.enabled"]]) {
    await launch(box, "config", ...back);
    assert.equal(settings(), off);
    await launch(box, ...ON, "--yes");
  }
  await install(box, "--state-only");
  assert.doesNotMatch(settings(), /#compound:review/);
  await install(box, "--no-state-only");
  await launch(box, "uninstall", "--yes");
  assert.equal(settings(), original);
});

Deno.test("the review hook follows the release through an upgrade and a rollback", async () => {
  await using box = await sandbox();
  const wired = (): string => Deno.readTextFileSync(join(box.app, "hook.sh"));
  await install(box);
  await launch(box, ...ON, "--yes");
  const before = wired();

  await deno(box, "run", "-A", await variantOf(box, "99.0.0"), "install");
  assert.match(wired(), /99\.0\.0-\w+\/review\.js/);
  await launch(box, "rollback", "--yes");
  assert.deepEqual(wired(), before);
});
