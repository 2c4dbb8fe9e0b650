import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { WIRING } from "../../../lib/host/wiring.ts";
import { pluginFiles } from "../../../lib/setup/plugin/files.ts";
import { storePath } from "../../../lib/store/open.ts";
import { Store } from "../../../lib/store/store.ts";
import { builtRelease } from "../../support/built_release.ts";
import { inCheckout } from "../../support/checkout.ts";
import { bash, call, hostBinary, type HostRun, runHost } from "../../support/host/mod.ts";
import { payloads } from "../../support/payloads.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { packageManagers } from "../../support/stories.ts";
import { chunkOf, deno, put } from "../install/support.ts";

const AWKWARD = "my 'plugins', $HOME & `é`";
const TASK = ["run", "-A", "-q", inCheckout("scripts/plugin.ts")];

/** The plugin's files, from the bundles that the tests share, in a folder with an awkward name. */
async function pluginIn(box: Sandbox, name = AWKWARD): Promise<string> {
  const folder = join(box.root, name);
  for (const { path, text, mode } of pluginFiles(await builtRelease())) {
    put(join(folder, path), text, mode);
  }
  return folder;
}

/** A PATH on which `deno` is a script in front of the binary, as npm's is. It logs each use. */
function denoOnPath(box: Sandbox, rest = box.env.PATH): { PATH: string; uses(): number } {
  const [folder, log] = [join(box.root, "npm"), join(box.root, "deno.log")];
  put(join(folder, "deno"), `#!/bin/sh\necho >> '${log}'\nexec '${Deno.execPath()}' "$@"\n`, 0o755);
  return { PATH: `${folder}:${rest}`, uses: () => Deno.readTextFileSync(log).length };
}

function times(run: HostRun, text: string): number {
  return run.request(-1).text.split(text).length - 1;
}

Deno.test("the plugin passes the host's strict validation, and a rebuild replaces only a plugin", async () => {
  await using box = await sandbox();
  const output = join(box.root, AWKWARD);
  const plugin = join(output, "compound-plugin");
  put(join(plugin, "notes.txt"), "mine");
  const refused = await box.run(Deno.execPath(), [...TASK, output]);
  assert.deepEqual([refused.code, existsSync(join(plugin, "notes.txt"))], [2, true]);

  await pluginIn(box, join(AWKWARD, "compound-plugin"));
  assert.equal(await deno(box, ...TASK, output), `${plugin}\n`);

  assert.deepEqual(["notes.txt", "LICENSE"].map((name) => existsSync(join(plugin, name))), [
    false,
    true,
  ]);
  const validated = await box.run(await hostBinary(), ["plugin", "validate", "--strict", plugin], {
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  });
  assert.equal(validated.code, 0, validated.stdout);
  const env = { COMPOUND_DENO: Deno.execPath() };
  assert.equal((await box.run(join(plugin, "bin", "compound"), ["--version"], { env })).code, 0);
});

Deno.test("with no install, the plugin's `compound` keeps a lesson and its hooks deliver it", async () => {
  await using box = await sandbox({ name: "home, $with spaces" });
  // The host keeps `bin/` off PATH if its path has a character that a shell treats specially.
  const args = ["--plugin-dir", await pluginIn(box, "my plugins, é")];
  const { PATH, uses } = denoOnPath(box);

  const run = await runHost(box, [
    bash("touch a"),
    () => {
      assert(!existsSync(box.state), "A hook made the state directory");
      return bash("compound lesson add 'Mind the clock' --command touch");
    },
    bash("touch b"),
  ], { args, env: { PATH } });

  assert(run.request(3).latest.includes("Mind the clock"), run.request(2).latest);
  assert.match(run.request(0).text, /^- compound:claim-provenance: /m);
  assert.match(JSON.stringify(run.request(0).body), /compound:forge-reviewer/);
  assert.equal(uses(), 2, "Only the session's start and the command go through the launcher");

  const { request } = await runHost(box, [bash("compound doctor")], { args, env: { PATH } });
  assert.match(request(1).latest, /PASS +hooks +4 commands in .*hooks\.json answered/);
  assert.match(request(1).latest, /0 failures, 0 warnings/);
  assert(!existsSync(join(box.host, "settings.json")));

  const unlinked = bash("rm ~/.claude/plugins/data/*/deno && compound doctor");
  const later = await runHost(box, [unlinked], { args, env: { PATH } });
  assert.match(later.request(1).latest, /FAIL +hooks[^]*leads\s+to\s+no\s+Deno/);
});

Deno.test("with the plugin and the settings both wired, everything happens once", async () => {
  await using box = await sandbox();
  const plugin = await pluginIn(box);
  await deno(box, "run", "-A", join(plugin, "app", "cli.js"), "install");
  const { env, runs } = packageManagers(box);
  const lessons = [
    ["--keyword", "zebra"],
    ["--command", "touch"],
    ["--error", "kaboom"],
    ["--path", "*.txt"],
    ["--tier", "guard", "--command", "pnpm publish"],
  ];
  for (const [n, flags] of lessons.entries()) {
    await box.compound("lesson", "add", `Advice ${n}`, ...flags);
  }
  // An event has room for two reminders, however many hooks hear of it.
  for (const word of ["a", "b", "c"]) {
    await box.compound("lesson", "add", `Crowded ${word}`, "--command", "mkdir");
  }

  const run = await runHost(box, [
    bash("touch b"),
    bash("echo kaboom; exit 1"),
    call("Write", { file_path: join(box.project, "a.txt"), content: "a" }),
    bash("pnpm publish"),
    bash("npm test"),
    bash("pnpm test"),
    bash("mkdir c"),
  ], { prompt: "Feed the zebra", args: ["--plugin-dir", plugin], env });

  // With no Deno on PATH, the plugin has borrowed the install's.
  assert.equal(globSync("plugins/data/*/deno", { cwd: box.host }).length, 1);
  assert.deepEqual(lessons.map((_, n) => times(run, `Advice ${n}`)), [1, 1, 1, 1, 1]);
  assert.deepEqual([times(run, "Crowded"), times(run, " queue accept ")], [2, 1]);
  assert.deepEqual(runs(), ["npm test", "pnpm test"]);

  using store = new Store(storePath(box.state), () => 0);
  const count = (rows: string) => store.get<{ n: number }>(`SELECT count(*) AS n FROM ${rows}`)!.n;
  assert.deepEqual(
    ["deliveries", "nudges", "calls", "evidence", "candidates", "sessions"].map(count),
    [7, 1, 7, 1, 1, 1],
  );
  const { requests } = await box.json<{ requests: number }>("report", "usage");
  assert.equal(requests, run.requests.filter(({ lane }) => lane === "main").length);
  assert(!existsSync(join(box.state, "hooks.log")));

  // The plugin was not simply idle: without the settings, it delivers alone.
  const args = ["--plugin-dir", plugin, "--setting-sources", "project"];
  assert.equal(times(await runHost(box, [bash("touch d")], { args }), "Advice 1"), 1);
});

Deno.test("whatever is missing, each of the plugin's commands exits 0, and the start says why", async () => {
  await using box = await sandbox();
  const plugin = await pluginIn(box);
  const { hooks } = JSON.parse(Deno.readTextFileSync(join(plugin, "hooks", "hooks.json")));
  assert.deepEqual(Object.keys(hooks), [...new Set(WIRING.map(({ event }) => event))]);
  const stdin = JSON.stringify(payloads(box).sessionStart());
  const said = async (env: Record<string, string> = {}): Promise<string> => {
    let stdout = "";
    for (const event of ["SessionStart", "PreToolUse", "Stop"]) {
      const ended = await box.run("/bin/sh", ["-c", hooks[event][0].hooks[0].command], {
        env: { CLAUDE_PLUGIN_ROOT: plugin, CLAUDE_PLUGIN_DATA: join(box.root, "data"), ...env },
        stdin,
      });
      assert.deepEqual([ended.code, ended.stderr], [0, ""]);
      stdout += ended.stdout;
    }
    return stdout && JSON.parse(stdout).systemMessage;
  };
  const named = { COMPOUND_DENO: Deno.execPath() };

  assert.match(await said({ COMPOUND_DENO: "/no/deno" }), /found no Deno/);
  assert.equal(await said({ COMPOUND_DISABLE: "1" }), "");
  assert.match(await said(named), /compound learn/);
  assert(!existsSync(box.host));
  await box.compound("lesson", "list");
  assert.equal(await said(named), "");

  const command = join(plugin, "bin", "compound");
  const lost = await box.run(command, ["--version"], { env: { COMPOUND_DENO: "/no/deno" } });
  assert.deepEqual([lost.code, /no Deno\n.*COMPOUND_DENO/.test(lost.stderr)], [2, true]);

  for (const bundle of ["call.js", "session.js", "cli.js"]) {
    Deno.removeSync(chunkOf(join(plugin, "app"), bundle, "from"));
  }
  assert.equal(await said(named), "");
  const broken = await box.run(command, ["--version"], { env: named });
  assert.match(broken.stderr, /^error: .*\.js is missing\n {2}Build it again/);

  Deno.removeSync(plugin, { recursive: true });
  assert.equal(await said(named), "");
});
