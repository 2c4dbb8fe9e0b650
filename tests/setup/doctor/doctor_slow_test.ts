import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { TESTED_HOST } from "../../../lib/base/tested_versions.ts";
import { beginReview, updateReview } from "../../../lib/learn/review/records.ts";
import { noteFired } from "../../../lib/session/live/last_fired.ts";
import type { Result } from "../../../lib/setup/doctor/examine.ts";
import { checkHostSettings } from "../../../lib/setup/doctor/settings.ts";
import { openStore, storePath } from "../../../lib/store/open.ts";
import { prebuilt } from "../../support/built_release.ts";
import { canConfine } from "../../support/confine.ts";
import { fireHooks } from "../../support/fire.ts";
import { bash, HOST, hostBinary, runHost } from "../../support/host/mod.ts";
import { installed } from "../../support/installed.ts";
import { payloads } from "../../support/payloads.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { npmThenPnpm } from "../../support/stories.ts";
import {
  install,
  installUntried,
  launcherOf,
  put,
  settingsOf,
  snapshot,
} from "../install/support.ts";

/** Runs the checkout's doctor, which must change nothing. Gives each problem with its remedy. */
async function problems(box: Sandbox, env: Record<string, string> = {}): Promise<string> {
  // Readers of a store that is in use take their locks in its -shm file.
  const files = () => Object.entries(snapshot(box.root)).filter(([path]) => !path.endsWith("-shm"));
  const before = files();
  const { code, stdout, stderr } = await box.run(
    Deno.execPath(),
    ["run", "-A", await prebuilt(), "doctor", "--json"],
    { env: { CLAUDE_CODE_EXECPATH: await hostBinary(), ...env } },
  );
  assert.equal(stderr, "");
  assert.deepEqual(files(), before);
  const { ok, checks }: { ok: boolean; checks: Result[] } = JSON.parse(stdout);
  const failed = checks.some(({ status }) => status === "FAIL");
  assert.deepEqual([ok, code], failed ? [false, 1] : [true, 0]);
  return checks.filter(({ status }) => status !== "PASS")
    .map(({ status, check, message, remedy }) => `${status} ${check}: ${message} → ${remedy}`)
    .join("\n");
}

function inRelease(box: Sandbox, name: string): string {
  return join(box.app, globSync(`*/${name}`, { cwd: box.app })[0]!);
}

Deno.test("doctor passes a working install, and names each fault of it with a remedy", async (t) => {
  await using box = await sandbox({ name: "it's 100% $home?" });
  await install(box);
  const settings = Deno.readTextFileSync(settingsOf(box));

  await t.step("before and after the first hook", async () => {
    assert.match(await problems(box), /^WARN activity: No hook has fired yet → .*$/);
    await fireHooks(box, payloads(box).sessionStart());
    assert.equal(await problems(box), "");
    assert.equal(TESTED_HOST, HOST.version);
  });

  await t.step("a missing Deno", async () => {
    Deno.removeSync(inRelease(box, "deno"));
    const found = await problems(box);
    assert.match(found, /^FAIL deno: The installed Deno is missing.* → .*install\.ts/);
    assert.match(found, /FAIL hooks: The call hook .* does nothing/);
    assert.match(found, /FAIL statusline: .* did not answer/);
    assert.match(found, /FAIL launcher: .* does not run/);
    await installUntried(box);
  });

  await t.step("a deleted bundle, and a damaged one", async () => {
    put(inRelease(box, "session.js"), "throw new Error('cut short')");
    Deno.removeSync(inRelease(box, "call.js"));
    const found = await problems(box);
    assert.match(found, /^FAIL bundles: .*call\.js is missing or damaged → .*install\.ts/);
    assert.match(found, /FAIL hooks: The session hook .* did not answer \(exit 1\).*cut short/);
    await installUntried(box);
  });

  await t.step("settings that the host would void", async () => {
    put(settingsOf(box), settings.replace(/\s*\}\s*$/, ",\n}"));
    assert.match(await problems(box), /^FAIL settings: .* line \d+.*trailing comma → Correct it/);
  });

  await t.step("hooks that are switched off, or were taken out", async () => {
    const { hooks: { Stop: _, ...hooks } } = JSON.parse(settings);
    put(settingsOf(box), JSON.stringify({ hooks, disableAllHooks: true }));
    const found = await problems(box, { COMPOUND_DISABLE: "1" });
    assert.match(found, /^FAIL settings: .*disableAllHooks.*\nFAIL settings: COMPOUND_DISABLE/);
    assert.match(found, /FAIL hooks: .* has lost compound's hook on Stop/);
    put(settingsOf(box), settings);
  });

  await t.step("an entry that was narrowed, or that the host does not wait for", async () => {
    for (const added of ['"if": "Bash(git *)"', '"async": true']) {
      put(
        settingsOf(box),
        settings.replace(/"PreToolUse".*?"timeout"/s, (found) => `${found}: 5, ${added}, "x"`),
      );
      assert.match(await problems(box), /FAIL hooks: .* on PreToolUse, or it was changed/);
    }
    put(settingsOf(box), settings.replace("h=session e=stop", "h=call"));
    assert.match(await problems(box), /FAIL hooks: .* on Stop, or it was changed/);
    put(settingsOf(box), settings);
  });

  await t.step("a pre-check that would skip a lesson", async () => {
    await box.compound("lesson", "add", "Use pnpm", "--tier", "guard", "--command", "npm test");
    await fireHooks(box, payloads(box).sessionStart());
    assert.equal(await problems(box), "");
    put(join(box.state, "precheck", "words", "before-shell"), "\n\n");
    assert.match(await problems(box), /^FAIL precheck: .* do not match the lessons/);
    await fireHooks(box, payloads(box).sessionStart());

    const script = join(box.app, "hook.sh");
    put(script, Deno.readTextFileSync(script).replace("empty before-tool", "true"));
    assert.match(await problems(box), /^FAIL precheck: .*hook\.sh is missing, changed/);
    await install(box);
  });

  await t.step("hooks that failed, and then stopped firing", async () => {
    await fireHooks(box, payloads(box).beforeBash("ls"), { stdin: "not JSON" });
    using store = openStore(box.state);
    noteFired(store, Date.now() - 3.5 * DAY_MS);
    npmThenPnpm({ cwd: box.project }).write(join(box.host, "projects"));
    // The session is older than the install, so only the day without a hook tells.
    Deno.utimeSync(join(box.app, "manifest.json"), new Date(), new Date(Date.now() + 1000));
    const found = await problems(box);
    assert.match(found, /^FAIL activity: A hook last fired 3 days ago, but Claude Code was in use/);
    assert.match(
      found,
      /WARN errors: 1 hook error .* call hook .*not a JSON object → .*hooks\.log/,
    );
  });

  await t.step("a gate that is on and not wired, and one whose hook is damaged", async () => {
    put(join(box.state, "settings.json"), '{"gates.doc": "block"}');
    assert.match(await problems(box), /WARN hooks: gates\.doc is on, but its hook is not wired/);
    await installUntried(box);
    put(inRelease(box, "gates.js"), "throw new Error('cut short')");
    assert.match(await problems(box), /FAIL hooks: The gates hook .* did not answer/);
    await installUntried(box);
  });

  await t.step("the paid review, and one that failed", async () => {
    await box.compound("config", "set", "review.enabled", "on", "--yes");
    using store = openStore(box.state);
    const review = beginReview(store, { session: null, candidates: {}, material: "" });
    updateReview(store, { ...review, status: "failed", problem: "Not signed in" });
    const found = await problems(box);
    assert.match(found, /WARN paid: The paid review is on.*\$0\.50.* → .*review\.enabled off/);
    assert.match(found, /WARN review: .* failed: Not signed in → .*queue review/);
    assert.doesNotMatch(found, /FAIL (?!activity)/);
  });
});

Deno.test("doctor fails where a variable or an administrator keeps the hooks from running", async () => {
  await using box = await installed();
  await box.compound("lesson", "add", "Use pnpm", "--tier", "guard", "--command", "npm test");

  for (const name of ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"]) {
    const env = { [name]: "1" };
    assert(!(await runHost(box, [bash("npm test")], { env })).request(1).contains("Use pnpm"));
    assert.match(await problems(box, env), new RegExp(`^FAIL settings: ${name} is set`));
  }
  const managed = join(box.root, "managed-settings.json");
  put(managed, '{"allowManagedHooksOnly": true}');
  const { host, home: user, project } = box;
  const launch = { host, user, directory: project, root: project, project, env: {} };
  const [found] = checkHostSettings({
    home: findHome(host),
    launch,
    managed: [managed],
    scratch: "",
  });
  assert.match(`${found!.status} ${found!.message}`, /^FAIL .*allowManagedHooksOnly/);
});

Deno.test("with nothing installed, doctor says so and creates nothing", async () => {
  await using box = await sandbox();
  const claude = join(box.root, "old", "claude");
  put(claude, "#!/bin/sh\necho '2.0.9 (Claude Code)'\n", 0o755);

  const found = await problems(box, {
    CLAUDE_CODE_EXECPATH: "",
    PATH: `${dirname(claude)}:${box.env.PATH}`,
  });
  assert.match(found, /^WARN host: Claude Code 2\.0\.9 is older .* → Run `claude update`/);
  assert.match(found, /FAIL hooks: No hook .* → Run `compound install`/);

  const env = { CLAUDE_CODE_EXECPATH: join(box.root, "nothing") };
  const { stdout } = await box.compoundWith({ env }, "doctor");
  assert.match(stdout, /^WARN {2}host {8}`claude` is not on PATH\n {18}→ Put it there/m);
  assert.match(stdout, /\n\n2 failures, 1 warning\n$/);
});

Deno.test("doctor names a damaged store and leaves it in place, and then the one set aside", async () => {
  await using box = await sandbox();
  await box.compound("lesson", "add", "Mind the clock", "--command", "touch");
  const path = storePath(box.state);
  const damaged = /FAIL store: .*store\.db is damaged.* → Run `compound repair`/;

  // The header and the schema are whole, so the store still opens.
  const bytes = Deno.readFileSync(path);
  Deno.writeFileSync(path, bytes.fill(0xff, 4096, 8192));
  assert.match(await problems(box), damaged);

  Deno.writeTextFileSync(path, "no database ".repeat(1000));
  assert.match(await problems(box), damaged);

  await box.compound("lesson", "list");
  const found = await problems(box);
  assert.match(found, /WARN store: .* set aside as .* → Run `compound repair`/);
  assert.doesNotMatch(found, /FAIL store/);

  using store = openStore(box.state);
  store.exec("PRAGMA user_version = 999; UPDATE meta SET value = 999");
  assert.match(await problems(box), /FAIL store: .* newer compound → Install the newer/);
});

Deno.test("doctor and `lesson test` both name a broken lesson file and a misnamed one", async () => {
  await using box = await sandbox();
  const lesson = "---\ncommands: [npm test]\n---\nUse `pnpm test`.\n";
  put(join(box.project, ".claude/lessons/good.md"), lesson);
  put(join(box.project, ".claude/lessons/dead.txt"), lesson);
  put(join(box.project, ".claude/lessons/broken.md"), "---\ncommands: [make\n---\nText\n");

  const [found, tested] = [await problems(box), await box.compound("lesson", "test")];

  assert.match(found, /FAIL lessons: \.claude\/lessons\/broken\.md:\d+: .* → \w+/);
  assert.match(found, /FAIL lessons: .*dead\.txt: It is never read.* → Move it to .*dead\.md/);
  assert.doesNotMatch(found, /good\.md/);
  assert.equal(tested.code, 1);
  assert.match(tested.stdout, /broken\.md[^]*dead\.txt/);
});

Deno.test("doctor names broken skills, a listing past its budget, and bad settings", async () => {
  await using box = await sandbox();
  const skill = (path: string, fields: string): void =>
    put(join(box.host, "skills", path), `---\n${fields}\n---\nBody\n`);
  skill("fine/SKILL.md", "description: Use when: it rains");
  skill("yaml/SKILL.md", "description: Fine\n[never closed");
  skill("group/nested/SKILL.md", "description: Deep");
  skill("plural/SKILLS.md", "description: Misnamed");
  put(join(box.project, ".claude/skills/open/SKILL.md"), "---\ndescription: Endless\nBody\n");
  const projects = { [box.project]: { "guard.auto": 3 } };
  put(join(box.state, "settings.json"), JSON.stringify({ "lessons.budget": "lots", projects }));

  const found = await problems(box);
  assert.deepEqual(found.match(/(?<=WARN skills: .*\/skills\/)[\w/.]+/g)?.sort(), [
    "group/nested",
    "open/SKILL.md",
    "plural/SKILLS.md",
    "yaml/SKILL.md",
  ]);
  assert.match(found, /WARN config: lessons\.budget is "lots".*\nWARN config: guard\.auto is 3/);
  assert.doesNotMatch(found, /listing/);

  for (let n = 0; n < 30; n++) skill(`many-${n}/SKILL.md`, `description: ${"word ".repeat(200)}`);
  assert.match(await problems(box), /WARN listing: .* over its budget.* → .*CHAR_BUDGET=\d+/);
});

Deno.test("doctor names the exclusion that the sandbox needs, and an opening that skips consent", async () => {
  await using box = await sandbox();
  const local = join(box.project, ".claude/settings.local.json");
  put(local, '{"sandbox": {"enabled": true}}');

  const [, remedy] = /WARN sandbox: .* → .*("sandbox": \{.*?\})/.exec(await problems(box)) ?? [];
  put(settingsOf(box), `{${remedy}}`);
  assert.doesNotMatch(await problems(box), /sandbox/);

  put(settingsOf(box), '{"sandbox": {"filesystem": {"allowWrite": ["~/.claude/compound"]}}}');
  assert.match(await problems(box), /cannot finish a forge.*\nWARN sandbox: .* lessons unasked/);
  put(local, '{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": false}}');
  assert.doesNotMatch(await problems(box), /unasked/);
});

Deno.test("doctor fails on each setting under which the real host runs no hook", async () => {
  await using box = await installed();
  await box.compound("lesson", "add", "Use pnpm", "--tier", "guard", "--command", "npm test");
  const below = join(box.project, "web");
  Deno.mkdirSync(below);

  for (
    const [name, settings, cwd, cause] of [
      ["settings.json", { disableAllHooks: true }, box.project, /disableAllHooks.*project/],
      ["settings.local.json", { disableAllHooks: true }, below, /disableAllHooks.*local\.json/],
      ["settings.local.json", { env: { COMPOUND_DISABLE: "1" } }, box.project, /COMPOUND_DISABLE/],
    ] as const
  ) {
    const file = join(box.project, ".claude", name);
    put(file, JSON.stringify(settings));
    assert(!(await runHost(box, [bash("npm test")], { cwd })).request(1).contains("Use pnpm"));
    const found = await problems({
      ...box,
      run: (...[program, args, options]) => box.run(program, args, { ...options, cwd }),
    });
    assert.match(found, new RegExp(`^FAIL settings: .*${cause.source}`));
    Deno.removeSync(file);
  }

  const managed = join(box.root, "managed-settings.json");
  put(managed, '{"env": {"COMPOUND_DISABLE": "1"}}');
  const { host, home: user, project } = box;
  const launch = { host, user, directory: project, root: project, project, env: {} };
  const installation = { home: findHome(host), launch, managed: [managed], scratch: "" };
  assert.match(checkHostSettings(installation)[0]!.message, /^COMPOUND_DISABLE is set/);
});

Deno.test("doctor fails after a session in which no hook fired, until one in which they do", async () => {
  await using box = await sandbox();
  await install(box, "--state-only");
  const withoutHooks = () => runHost(box, [], { args: ["--setting-sources=project"] });

  for (const _time of ["before any hook has fired", "after some have"]) {
    await withoutHooks();
    assert.match(await problems(box), /^FAIL activity: No hook fired in the session that began/);
    await runHost(box, []);
    assert.equal(await problems(box), "");
  }
  // In a first turn, the transcript is younger than the last hook.
  using store = openStore(box.state);
  const manifest = join(box.app, "manifest.json");
  Deno.utimeSync(manifest, 1, 1);
  noteFired(store, Date.now() - 600_000);
  assert.equal(await problems(box), "");
});

Deno.test("doctor fails when Claude Code uses another directory than the install", async () => {
  await using box = await sandbox();
  const [work, other] = [join(box.home, "work"), join(box.home, "other")];
  await install(box, "--claude-dir", work);

  assert.match(await problems(box, { CLAUDE_CONFIG_DIR: other }), /FAIL hooks: No hook .*other/);
  await runHost(box, []);
  assert.match(
    await problems(box, { CLAUDE_CONFIG_DIR: work }),
    /^FAIL activity: .* must use .*work/,
  );
});

Deno.test("doctor fails on a lost script, a Deno that may not run, and a read-only store", async (t) => {
  await using box = await installed();
  const script = join(box.app, "hook.sh");
  Deno.renameSync(script, `${script}.away`);
  assert.match(await problems(box), /FAIL hooks: The call hook .* does nothing/);
  Deno.renameSync(`${script}.away`, script);

  // A read-only mount stops root too.
  for (const path of [box.state, storePath(box.state)]) {
    await t.step({
      name: `${basename(path)} is read-only`,
      ignore: !await canConfine(box),
      async fn(): Promise<void> {
        const mount = ["--dev-bind", "/", "/", "--ro-bind", path, path];
        const { stdout } = await box.run("bwrap", [...mount, launcherOf(box), "doctor"]);
        assert.match(stdout, /^FAIL +writable +Cannot write/m);
      },
    });
  }

  // The file is a link to the running Deno, whose mode must stay.
  const deno = inRelease(box, "deno");
  Deno.removeSync(deno);
  put(deno, "#!/bin/sh\n", 0o644);
  assert.match(await problems(box), /^FAIL deno: .* does not run[^]*FAIL hooks/);
});
