/** The state directory, and the store in it. */

import { join } from "node:path";
import { entryAt, namesIn } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { requireWritableFolder } from "../../base/files/folders.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { UnavailableStore } from "../../base/unavailable_store.ts";
import { isInSandbox, sandboxOf } from "../../host/sandbox.ts";
import { markerOf } from "../../store/create.ts";
import { damageIn } from "../../store/damage.ts";
import { REPAIR } from "../../store/explain.ts";
import { networkTypeOf, usesLog } from "../../store/network.ts";
import {
  formatOf,
  inspectStore,
  openStoreToInspect,
  SET_ASIDE,
  storePath,
} from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import { commandWords, sandboxRemedy } from "../install/sandbox_remedy.ts";
import { fail, type Finding, type Installation, orPass, pass, warn } from "./finding.ts";

export function checkStore({ home: { state } }: Installation): Finding[] {
  const setAside = namesIn(state).filter((name) => SET_ASIDE.test(name));
  return [
    examineStore(state),
    ...setAside.map((name) =>
      warn(
        `A damaged store was set aside as ${join(state, name)}`,
        REPAIR,
      )
    ),
  ];
}

function examineStore(state: string): Finding {
  const path = storePath(state);
  if (!entryAt(path)) {
    if (entryAt(markerOf(path))) return fail(`The store at ${path} is gone`, REPAIR);
    return fail(`There is no store at ${path}, so no hook can work`, "Run `compound learn`");
  }
  const damage = damageIn(state);
  if (damage) return fail(`${path} is damaged: ${damage}`, REPAIR);
  const network = usesLog(path) && networkTypeOf(state);
  if (network) {
    return fail(
      `${path} is on a network file system (${network}), where its log is not safe`,
      "Close Claude Code and run `compound install`, which changes to a journal that is",
    );
  }
  return {
    older: fail(
      "The store is in an older format than the hooks need",
      "Run `compound install`, or with the plugin alone, `compound sync`",
    ),
    newer: fail(`${path} was written by a newer compound`, "Install the newer version again"),
    usable: pass("The store is sound"),
  }[inspectStore(state, formatOf)];
}

/** Hooks read a store that they cannot write, and then record and deliver nothing. */
export function checkWritable({ home: { state } }: Installation): Finding[] {
  // Hooks run outside the sandbox, so what is refused in it tells nothing about them.
  if (isInSandbox()) return [];
  requireWritableFolder(state, { dryRun: true });
  const files = ["", "-wal", "-shm"].map((ending) => storePath(state) + ending);
  for (const file of files.filter((file) => entryAt(file))) {
    // The mode does not show a read-only mount.
    withFileErrors(file, "write", () => Deno.openSync(file, { write: true }).close());
  }
  return [pass("The state directory and the store are writable")];
}

/** The agent runs `compound` itself, to write to the store and to install skills. */
export function checkSandbox({ home, launch, managed }: Installation): Finding[] {
  const sandbox = sandboxOf(launch, managed);
  if (!sandbox) return [pass("Claude Code's sandbox is off")];
  const words = commandWords(home);
  const problems = sandbox.excludes(words[0]!) ? [] : [warn(
    "Claude Code's sandbox is on, so the agent cannot finish a forge, and may not reach the store",
    sandboxRemedy(home, words),
  )];
  if (sandbox.writesUnasked(toForwardSlashes(home.state))) {
    problems.push(warn(
      `Any command in the sandbox may write to ${home.state}, so the agent can keep lessons unasked`,
      'Take that folder out of what the sandbox allows, or set "autoAllowBashIfSandboxed": false',
    ));
  }
  return orPass(problems, `\`${words[0]}\` runs outside Claude Code's sandbox`);
}

/** What `check` finds in the store. An unusable store gives nothing: `checkStore` reports it. */
export function inSoundStore(state: string, check: (store: Store) => Finding[]): Finding[] {
  if (!entryAt(storePath(state))) return [];
  try {
    using store = openStoreToInspect(state);
    return formatOf(store) === "usable" ? check(store) : [];
  } catch (error) {
    if (error instanceof UnavailableStore || damageIn(state)) return [];
    throw error;
  }
}
