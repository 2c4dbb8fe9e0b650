import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { storePath } from "../../../lib/store/open.ts";
import { leavesOf, overwrite, PAGE } from "../../setup/repair/damage.ts";
import { fireHooks } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { CAN_FILL, CAN_FORBID, type Fault, readOnly, smallDisk } from "./disk.ts";
import { belongings, liveThrough, OWN_LINE, patient, within, words } from "./installation.ts";

/** One command of each group that has to write. */
const COMMANDS = [
  "learn --accept",
  "lesson add Seed_next --tier note",
  "queue snooze",
  "forge done Clean --skill-dir tag",
  "skill retire tag --why Old",
  "eval new tag --from abc",
  "report --html report.html",
  "config set gates.doc off",
  "import all.jsonl",
];

interface Condition {
  name: string;
  ignore?: boolean;
  cause(box: Sandbox): Fault | Promise<Fault>;
  /** What every command says: the cause, and on the next line what to do. */
  says: RegExp;
  commands?: string[];
  install?: RegExp;
  doctor?: RegExp;
  isTold?: boolean;
}

function inStore(box: Sandbox, sql: string, undo: string): Fault {
  const database = new DatabaseSync(storePath(box.state));
  const { user_version } = database.prepare("PRAGMA user_version").get()!;
  database.exec(sql);
  return {
    [Symbol.asyncDispose]() {
      database.exec(`${undo}; PRAGMA user_version = ${user_version}`);
      return Promise.resolve(database.close());
    },
  };
}

const CONDITIONS: Condition[] = [{
  name: "a full disk",
  ignore: !CAN_FILL,
  cause: (box) => smallDisk(box, 0),
  says: /Cannot use the store at \S+store\.db: disk.*\n +Check that the disk has room/,
  install: /No space left on device\n +Make room[^]*Nothing was changed/,
  doctor: /FAIL +(store|writable) [^→]+→ .*room/,
}, {
  name: "a read-only state directory",
  ignore: !CAN_FORBID,
  cause: (box) => readOnly(box, box.state),
  says: /Cannot use the store at \S+store\.db: .*\n.* that you may write to \S+compound\/state\n/,
  install: /Cannot write \S+state: Permission denied\n +Check its permissions/,
  doctor: /FAIL +writable +Cannot write\s+\S+compound\/state[^→]+→ Check its permissions/,
}, {
  name: "a locked store",
  commands: COMMANDS.slice(0, 2),
  cause: (box) => inStore(box, "BEGIN IMMEDIATE", "ROLLBACK"),
  says: /Cannot use the store at \S+: database is locked\n +Another program is holding it/,
}, {
  name: "a newer store",
  isTold: true,
  commands: COMMANDS.slice(0, 2),
  cause: (box) =>
    inStore(
      box,
      "PRAGMA user_version = 99; UPDATE meta SET value = 99 WHERE key = 'oldest_version'",
      "UPDATE meta SET value = 1 WHERE key = 'oldest_version'",
    ),
  says: /written by a newer compound.*\n +Install the newer version again/,
  install: /written by a newer compound/,
  doctor: /FAIL +store [^→]+newer\s+compound\s+→ Install the newer/,
}];

const DAMAGE: Record<string, (path: string) => void> = {
  "header": (path) => overwrite(path, 0, 100),
  "middle": (path) => overwrite(path, leavesOf(path, "checkouts")[0]!.at + PAGE, 3 * PAGE),
  "end": (path) => Deno.truncateSync(path, Deno.statSync(path).size - PAGE),
};

/** No hook fails or speaks, except that the start of the session may tell the person. */
async function assertUndisturbed(box: Sandbox, isTold = false): Promise<void> {
  const { hooks, line } = await liveThrough(box);
  const silent = { code: 0, stdout: "", stderr: "" };
  const systemMessage = "compound cannot use its store, so your lessons are not in force. " +
    "Run `~/.local/bin/compound doctor`.";
  const start = isTold ? { ...silent, stdout: JSON.stringify({ systemMessage }) } : silent;
  assert.deepEqual(hooks, [start, ...Array(8).fill(silent)]);
  assert.deepEqual([line.code, line.stderr], [0, ""]);
}

async function assertGuarded(box: Sandbox): Promise<void> {
  assert.equal((await fireHooks(box, payloads(box).beforeBash("make"))).decision, "deny");
}

Deno.test("an install under", async (t) => {
  await using box = await patient();
  const before = belongings(box);
  const step = (name: string, fn: () => Promise<void>, ignore = false) =>
    t.step({ name, ignore, fn: () => box.reset().then(fn) });

  for (
    const { name, ignore, cause, says, commands = COMMANDS, install, doctor, isTold } of CONDITIONS
  ) {
    await step(`${name} has harmless hooks and clear refusals, and loses nothing`, async () => {
      {
        await using fault = await cause(box);
        const faulty = within(box, fault.prefix);
        await assertUndisturbed(faulty, isTold);
        // All at once, since each waits out a lock.
        await Promise.all(commands.map(async (command) => {
          const { code, stderr } = await faulty.compound(...words(command));
          assert.match(stderr, says, `${command}: ${stderr}`);
          assert.equal(code, 2, command);
        }));
        if (install) assert.match((await faulty.compound("install", "--yes")).stderr, install);
        if (doctor) assert.match((await faulty.compound("doctor")).stdout, doctor);
      }
      assert.deepEqual(belongings(box), before);
      await assertGuarded(box);
    }, ignore);
  }

  await step("a disk with room for a note but not for its commit takes the note back", async () => {
    {
      await using disk = await smallDisk(box, 56);
      const { stderr } = await within(box, disk.prefix).compound(...words(COMMANDS[1]!));
      assert.match(stderr, /disk is full/);
    }
    assert.deepEqual(belongings(box), before);
    const backups = await box.run("grep", ["-rl", "Migrate first", `${box.state}/backups`]);
    assert.match(backups.stdout, /CLAUDE\.md/, "The command failed before it came to the file");
  }, !CAN_FILL);

  await step("a full disk says what an uninstall left, which a second one removes", async () => {
    {
      await using disk = await smallDisk(box, 0);
      const { code, stderr } = await within(box, disk.prefix).compound("uninstall", "--yes");
      assert.match(stderr, /Ours, but not removed: \S+settings\.json.*\n.*No space left/);
      assert.equal(code, 1);
    }
    assert.deepEqual(belongings(box), before);
    assert.equal((await box.fromCheckout("uninstall", "--yes")).code, 0);
    assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${box.host}/settings.json`)), {
      statusLine: { type: "command", command: `echo ${OWN_LINE}` },
    });
  }, !CAN_FILL);

  await step("a deleted state directory is silent, and an export fills a new one", async () => {
    Deno.removeSync(box.state, { recursive: true });
    await assertUndisturbed(box);
    assert.match((await box.compound("doctor")).stdout, /no store at[^→]+→ Run `compound learn`/);

    await box.compound("import", "all.jsonl");

    assert.deepEqual(Deno.readTextFileSync(`${box.project}/CLAUDE.md`), before.files[2]);
    assert.equal(
      (await box.compound("export")).stdout,
      Deno.readTextFileSync(`${box.project}/all.jsonl`),
    );
    await assertGuarded(box);
  });

  await step("a garbled row is named, and costs only itself", async () => {
    const path = storePath(box.state);
    overwrite(path, readFileSync(path).indexOf('{"commands":["make"'), 1);
    const { stderr } = await box.compound("lesson", "list");
    assert.match(stderr, /a row of lessons is garbled\n +Run `compound repair`/);

    const { code, stdout } = await box.compound("repair");
    assert.match(stdout, /^Brought back 1 lesson,.*\nCould not be read in full: lessons\./);
    assert.equal(code, 1);

    await box.compound("import", "all.jsonl");
    assert.deepEqual(belongings(box), before);
  });

  for (const [part, damage] of Object.entries(DAMAGE)) {
    await step(`damage to the store's ${part} is undone by the command that it names`, async () => {
      damage(storePath(box.state));
      await assertUndisturbed(box, true);
      const { stderr } = await box.compound("learn");
      const advice = /was damaged.*\n +Run `compound (.*?)`/.exec(stderr)?.[1];
      assert(advice, stderr);

      const { stdout } = await box.compound(...words(advice));

      assert.match(stdout, /^Brought back 2 lessons, \d candidates?, 3 ledger rows/);
      assert.deepEqual(belongings(box), before);
      await assertGuarded(box);
    });
  }
});
