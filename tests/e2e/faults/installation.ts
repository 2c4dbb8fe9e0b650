/** An install with something to lose, and every way in which it is used. */

import { globSync } from "node:fs";
import { join } from "node:path";
import { temporariesIn } from "../../../lib/base/files/atomic_write.ts";
import { openStore } from "../../../lib/store/open.ts";
import {
  eventually,
  installAround,
  paint,
  statusInput,
  wiredCommand,
} from "../../session/statusline/support.ts";
import { hookEnvironment } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import { type Finished, outputOf, type RunOptions } from "../../support/process.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { commandLine, wiredHooks } from "../../support/wired.ts";

export const OWN_LINE = "my own line";

/** A minute of CPU and a gigabyte of data. V8 reserves far more addresses than it ever uses. */
const CAPS = 'ulimit -t 60; ulimit -d 1000000; exec "$@"';

/** `box` with each of its programs capped, and started by `prefix`. */
export function within(box: Sandbox, prefix: readonly string[] = []): Sandbox {
  const run: Sandbox["run"] = (program, args, options) =>
    box.run("/bin/sh", ["-c", CAPS, "sh", ...prefix, program, ...args], options);
  const launcher = join(box.home, ".local", "bin", "compound");
  const compoundWith = (options: RunOptions, ...args: string[]) => run(launcher, args, options);
  return { ...box, run, compoundWith, compound: (...args) => compoundWith({}, ...args) };
}

/** The words of a command line, in which `_` stands for a space. */
export function words(line: string): string[] {
  return line.split(" ").map((word) => word.replaceAll("_", " "));
}

export interface Patient extends Sandbox {
  /** Puts everything back as it was at first. */
  reset(): Promise<void>;
  /** Runs the checkout's command, and not the installed one. */
  fromCheckout: Sandbox["compound"];
}

export async function patient(): Promise<Patient> {
  const plain = await sandbox();
  await installAround(plain, `echo ${OWN_LINE}`);
  const box = within(plain);
  const write = (path: string, text: string) =>
    Deno.writeTextFileSync(join(box.project, path), text);
  write("CLAUDE.md", "# Mine\n\nKeep it simple.\n");
  Deno.mkdirSync(join(box.project, "tag"));
  write("tag/SKILL.md", "---\nname: tag\ndescription: Tags a release\n---\nTag the last commit.\n");
  for (const _ of [1, 2]) npmThenPnpm({ cwd: box.project }).write(join(box.host, "projects"));
  for (
    const line of [
      "config set gates.doc block",
      "config set review.enabled on --yes",
      "learn",
      "lesson add Use_make_-j4 --tier guard --command make",
      "lesson add Migrate_first --tier note",
      "forge start tag 6 Tags --trigger Wrong_again --trigger-kind user-prompt",
      "export all.jsonl",
    ]
  ) outputOf(await box.compound(...words(line)), line);

  const copy = join(box.root, "tmp", "at-first");
  const shell = async (script: string) =>
    void outputOf(await box.run("/bin/sh", ["-ec", script, copy], { cwd: box.root }), script);
  // Deno is large and never changes, so it is linked and not copied.
  const [deno] = globSync("home/.claude/compound/app/*/deno", { cwd: box.root });
  const relink = `ln "$0.deno" ${deno}`;
  await shell(`mv ${deno} "$0.deno"; mkdir "$0"; cp -a home project "$0"; ${relink}`);
  return {
    ...box,
    fromCheckout: plain.compound,
    reset: () => shell(`rm -rf home project; cp -a "$0"/* .; ${relink}`),
  };
}

/** All that a fault must leave as it was: the person's files, their lessons and the ledger. */
export function belongings({ host, project, state }: Sandbox) {
  using store = openStore(state);
  const files = [`${host}/settings.json`, `${state}/settings.json`, `${project}/CLAUDE.md`];
  return {
    files: files.map((path) => Deno.readTextFileSync(path)),
    lessons: store.all("SELECT * FROM lessons ORDER BY id"),
    triggers: store.all("SELECT * FROM triggers"),
    ledger: store.all("SELECT * FROM ledger"),
    temporaries: [host, project, state].flatMap(temporariesIn),
  };
}

/** Runs every wired hook on each event of a session, and paints until the person's line shows. */
export async function liveThrough(box: Sandbox): Promise<{ hooks: Finished[]; line: Finished }> {
  const session = payloads(box);
  const hooks: Finished[] = [];
  for (
    const payload of [
      session.sessionStart(),
      session.prompt("Ship it"),
      session.beforeBash("git commit -m x && git push"),
      session.failedBash("npm test", NO_SCRIPT),
      session.stop(),
      session.sessionEnd(),
    ]
  ) {
    const options = { env: hookEnvironment(payload), stdin: JSON.stringify(payload) };
    for (const hook of wiredHooks(box.host, payload)) {
      hooks.push(await box.run(...commandLine(hook), options));
    }
  }
  const stdin = statusInput(box.project, session.session);
  // On a busy machine the person's line may miss its paint, and come with the next.
  const line = await eventually(() => "the person's own status line", async () => {
    const painted = await paint(box, wiredCommand(box), { stdin });
    return painted.stdout.startsWith(`${OWN_LINE}\n`) ? painted : undefined;
  });
  return { hooks, line };
}
