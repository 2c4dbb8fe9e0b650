/** The state directory, and the store in it. */

import { join } from "node:path";
import { messageOf } from "../errors.ts";
import { entryAt, namesIn } from "../files/entries.ts";
import { requireWritableFolder } from "../files/folders.ts";
import { sandboxAccess, sandboxOpening } from "../host/sandbox.ts";
import { shellWord } from "../host/wiring.ts";
import { slashed } from "../paths.ts";
import { formatOf, openStoreToInspect, storePath } from "../store/open.ts";
import { DamagedStore } from "../store/store.ts";
import { fail, type Finding, pass, type Patient, warn } from "./finding.ts";

export function checkStore({ home: { state } }: Patient): Finding[] {
  const setAside = namesIn(state).filter((name) => /^store\.damaged-\d+\.db$/.test(name));
  return [
    examineStore(state),
    ...setAside.map((name) =>
      warn(
        `A damaged store was set aside as ${join(state, name)}`,
        `${recovery(shellWord(join(state, name)))}. Delete it once you need it no more`,
      )
    ),
  ];
}

function examineStore(state: string): Finding {
  const path = storePath(state);
  if (!entryAt(path)) {
    return fail(`There is no store at ${path}, so no hook can work`, "Run `compound learn`");
  }
  try {
    using store = openStoreToInspect(state);
    const verdict = store.get<{ integrity_check: string }>("PRAGMA integrity_check(1)")!;
    if (verdict.integrity_check !== "ok") return damaged(path, verdict.integrity_check);
    return {
      older: fail(
        "The store is in an older format than the hooks need",
        "Run `compound install`, or with the plugin alone, `compound sync`",
      ),
      newer: fail(`${path} was written by a newer compound`, "Install the newer version again"),
      usable: pass("The store is sound"),
    }[formatOf(store)];
  } catch (error) {
    if (!(error instanceof DamagedStore)) throw error;
    return damaged(path, messageOf(error.cause));
  }
}

function damaged(path: string, detail: string): Finding {
  return fail(
    `${path} is damaged: ${detail}`,
    "Close Claude Code, move that file and its -wal and -shm files to another folder, and run " +
      `\`compound learn\` to start a new store from your history. ${recovery("OLD")}`,
  );
}

function recovery(file: string): string {
  return `\`sqlite3 ${file} .recover | sqlite3 recovered.db\` gets back what is left in it`;
}

/** The agent runs `compound queue accept` itself, and that has to write to the store. */
export function checkSandbox({ home: { state }, launch }: Patient): Finding[] {
  const access = sandboxAccess(launch, slashed(state));
  if (access === "read-only") {
    return [warn(
      `Claude Code's sandbox does not let the agent's commands write to ${state}`,
      `Add this to your settings, and drop any rule that denies it: ${sandboxOpening(state)}`,
    )];
  }
  requireWritableFolder(state, { dryRun: true });
  const sandbox = access === "off" ? "and the sandbox is off" : "from the sandbox too";
  return [pass(`The state directory is writable, ${sandbox}`)];
}
