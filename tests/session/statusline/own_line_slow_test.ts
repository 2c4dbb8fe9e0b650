import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { statusLineCommand } from "../../../lib/host/status_line_entry.ts";
import { isDue } from "../../../lib/session/statusline/own_line.ts";
import { openStore, storePath } from "../../../lib/store/open.ts";
import { settingsPath } from "../../../lib/store/settings/settings.ts";
import { spyOnDeno } from "../../support/deno_spy.ts";
import { installed } from "../../support/installed.ts";
import type { RunOptions } from "../../support/process.ts";
import { eventually, paint, putForge, statusInput } from "./support.ts";

Deno.test("the person's line is due only when the host would have run it", () => {
  const due = (interval: number, refresh: number, at: number, moment = "same") =>
    isDue({ interval, refresh }, { at: 0, moment: "same" }, { at, moment });

  assert.equal(due(0, 1, DAY_MS), false);
  assert.equal(due(0, 1, 1, "a reply later"), true);
  assert.equal(due(5, 1, 4010), false);
  assert.equal(due(5, 1, 4990), true);
  // We add no paints to these two, so each paint is one that the host wanted.
  assert.equal(due(0, 0, 1), true);
  assert.equal(due(2, 2, 1), true);
});

Deno.test("the wired status line", async (t) => {
  await using box = await installed({ name: `o'neil, "a" $b` });
  const cache = join(box.state, "statusline");
  const inProject = (name: string) => join(box.project, name);
  const lineCount = (name: string) => Deno.readTextFileSync(inProject(name)).split("\n").length - 1;

  /** Paints in a session of its own. The long refresh lets a paint wait for a run, under any load. */
  function sessionWith(command: string, refresh = 60) {
    const wired = statusLineCommand({ refresh, own: { command } });
    const session = crypto.randomUUID();
    return async (moment?: Parameters<typeof statusInput>[2], options?: RunOptions) => {
      const stdin = statusInput(box.project, session, moment);
      const { code, stdout, stderr } = await paint(box, wired, { stdin, ...options });
      assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
      return stdout;
    };
  }

  await t.step("runs the person's line as the host would, and adds nothing to it", async () => {
    const command = `cat; pwd; umask # it's a comment
      env | grep -v -e ^_= -e ^SHLVL= -e ^COMPOUND_IN_STATUSLINE= | sort
      printf '\\033[31m%s' "$0 $# \\"q\\" \\\\"`;
    const stdin = statusInput(box.project, "plain");
    const theirs = { DENO_DIR: "/a b", NODE_OPTIONS: "--require gone.js", a: "1", OLDPWD: "/" };

    for (const env of [{ DENO_DIR: undefined, DENO_NO_UPDATE_CHECK: undefined }, theirs]) {
      const options = { stdin, env: { ...env, LD_LIBRARY_PATH: "/opt/lib" } };
      const wired = statusLineCommand({ refresh: 0, own: { command } });
      assert.deepEqual(await paint(box, wired, options), await paint(box, command, options));
    }
  });

  await t.step("runs it again only when the conversation or the width has changed", async () => {
    const show = sessionWith("echo >>runs; grep -c '' runs");

    assert.equal(await show(), "1\n");
    assert.equal(await show({ age: 1000 }), "1\n");
    assert.equal(await show({ replies: 1 }), "2\n");
    assert.equal(await show({ replies: 1 }, { env: { COLUMNS: "60" } }), "3\n");
  });

  await t.step("starts no Deno while its output holds and nothing of ours is on show", async () => {
    using deno = spyOnDeno(box);
    const show = sessionWith("echo >>counted; grep -c '' counted; printf '*\\n$(x)'");
    const alone = (replies: number) =>
      paint(box, statusLineCommand({ refresh: 1 }), {
        stdin: statusInput(box.project, "idle", { replies }),
      });

    assert.equal(await show(), "1\n*\n$(x)");
    await alone(0);
    assert.match(deno.starts().join("\n"), /^.*--allow-run.*\n(?!.*--allow-run).*$/);
    for (const age of [1000, 2000]) assert.equal(await show({ age }), "1\n*\n$(x)");
    assert.equal((await alone(1)).stdout, "");
    assert.deepEqual(deno.starts(), []);
  });

  await t.step("keeps to the line's own interval, and to no other command's output", async () => {
    using deno = spyOnDeno(box);
    const show = async (command: string, interval: number, age: number) => {
      const wired = statusLineCommand({ refresh: 30, own: { command, interval } });
      const { stdout } = await paint(box, wired, {
        stdin: statusInput(box.project, "timed", { age }),
      });
      return [stdout, deno.starts().length];
    };
    const counter = "echo >>timed; grep -c '' timed";

    assert.deepEqual(await show("echo a", 600, 0), ["a\n", 1]);
    assert.deepEqual(await show("echo a", 600, 500_000), ["a\n", 0]);
    assert.deepEqual(await show("echo a", 600, 600_000), ["a\n", 1]);
    assert.deepEqual(await show(counter, 30, 0), ["1\n", 1]);
    assert.deepEqual(await show(counter, 30, 0), ["2\n", 0]);
  });

  await t.step("shows its last output when it fails", async () => {
    const show = sessionWith(
      "[ -e once ] && { echo half; echo oops >&2; exit 2; }; :>once; echo ok",
    );

    assert.equal(await show(), "ok\n");
    assert.equal(await show({ replies: 1 }), "ok\n");
  });

  await t.step("lets one slow run outlive any number of paints", async () => {
    const show = sessionWith("echo >>slow; until [ -e go ]; do sleep 0.1; done; echo late", 1);

    const during = await Promise.all([show(), show(), show({ replies: 1 })]);
    await eventually(() => "the run", () => existsSync(inProject("slow")));
    const runs = lineCount("slow");
    Deno.writeTextFileSync(inProject("go"), "");

    assert.deepEqual([runs, ...during], [1, "", "", ""]);
    assert.equal(await eventually(() => "its output", show), "late\n");
    const isLocked = () => readdirSync(cache).some((name) => name.endsWith(".lock"));
    await eventually(() => "the last run's end", () => !isLocked());
  });

  await t.step(
    "makes a run again that was killed, without waiting for its time limit",
    async () => {
      const show = sessionWith(
        "echo >>killed; until [ -e resume ]; do sleep 0.1; done; grep -c '' killed",
        1,
      );
      await show();
      await eventually(() => "the run", () => existsSync(inProject("killed")));
      const lock = join(cache, readdirSync(cache).find((name) => name.endsWith(".lock"))!);

      Deno.kill(Number(Deno.readTextFileSync(lock)), "SIGKILL");

      // The lock is kept young, so that its age cannot be what frees it.
      const touchAndShow = () => box.run("touch", ["-c", lock]).then(() => show());
      await eventually(
        () => "a second run",
        () => touchAndShow().then(() => lineCount("killed") > 1),
      );
      Deno.writeTextFileSync(inProject("resume"), "");
      await eventually(() => "its end", () => !existsSync(lock));
      assert.equal(lineCount("killed"), 2);
    },
  );

  await t.step("takes over from a run that was lost, and sweeps out old sessions", async () => {
    const before = readdirSync(cache);
    const lastWeek = new Date(Date.now() - 8 * DAY_MS);
    for (const name of before.slice(1)) Deno.utimeSync(join(cache, name), lastWeek, lastWeek);
    const show = sessionWith("echo >>lost; grep -c '' lost");
    await show();
    assert.deepEqual(readdirSync(cache).filter((name) => before.includes(name)), [before[0]]);

    const stamp = readdirSync(cache).find((name) => /stamp$/.test(name) && name !== before[0])!;
    const lock = join(cache, stamp.replace("stamp", "lock"));
    Deno.writeTextFileSync(lock, "");
    Deno.utimeSync(lock, lastWeek, lastWeek);
    assert.equal(await show({ replies: 1 }), "2\n");
  });

  {
    using store = openStore(box.state);
    putForge(store, { updated: Date.now(), phase: "下書き", summary: "下書き" });
  }
  const BOTH = /^mine\n. forge tag-release ▕████········▏ 2\/6 {2}33% · 下書き +\n$/;

  await t.step("puts a forge below the person's line, or alone", async () => {
    const stdin = statusInput(box.project, "alone");
    const alone = await paint(box, statusLineCommand({ refresh: 1 }), { stdin });

    assert.match(await sessionWith("echo mine")(), BOTH);
    assert.match(await sessionWith("printf mine")(), BOTH);
    assert.match(`mine\n${alone.stdout}`, BOTH);
  });

  await t.step("does not recurse into a copy of itself", async () => {
    const inner = statusLineCommand({ refresh: 1, own: { command: "echo mine" } });

    assert.match(await sessionWith(inner)(), BOTH);
  });

  await t.step("shows both despite bad input, bad settings or no place for its cache", async () => {
    assert.match(await sessionWith("echo mine")({}, { stdin: "{not json" }), BOTH);
    Deno.writeTextFileSync(settingsPath(box.state), '{"statusline.tail": -1e9}');
    assert.match(await sessionWith("echo mine")(), BOTH);
    Deno.removeSync(cache, { recursive: true });
    Deno.writeTextFileSync(cache, "");
    assert.match(await sessionWith("echo mine")(), BOTH);
    Deno.removeSync(cache);
  });

  await t.step("shows only the person's line when compound is off, damaged or gone", async () => {
    const show = sessionWith("grep -o Opus");
    const alone = statusLineCommand({ refresh: 1 });
    const deno = readdirSync(box.app, { recursive: true, encoding: "utf8" })
      .find((path) => path.endsWith("/deno"))!;
    const mishaps = [
      () => Deno.writeTextFileSync(storePath(box.state), "not a database".repeat(500)),
      () => Deno.removeSync(join(box.app, deno, "../statusline.js")),
      () => Deno.removeSync(join(box.app, deno)),
      () => Deno.removeSync(box.app, { recursive: true }),
      () => Deno.removeSync(box.state, { recursive: true }),
    ];

    assert.equal(await show({}, { env: { COMPOUND_DISABLE: "1" } }), "Opus\n");
    for (const mishap of mishaps) {
      mishap();
      assert.equal(await show(), "Opus\n");
      assert.deepEqual(await paint(box, alone, { stdin: "{}" }), {
        code: 0,
        stdout: "",
        stderr: "",
      });
    }
  });
});
