/** What the forge commands share: the forge that they name, and how they answer. */

import { callingSession } from "../../lib/host/folders.ts";
import type { Closing } from "../../lib/skills/forge/close.ts";
import { nearestForgesNamed } from "../../lib/skills/forge/follow_up.ts";
import type { Forge } from "../../lib/skills/forge/forge.ts";
import { checkedLine } from "../../lib/skills/forge/input.ts";
import { rowsOf } from "../../lib/skills/forge/ledger.ts";
import { findForge, forgeToClose } from "../../lib/skills/forge/target.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { JSON_FLAG } from "../base/command.ts";
import { requireOwnProject } from "../base/own_project.ts";
import { print, printJson, warn } from "../base/terminal.ts";
import { forgeJson } from "./forge_view.ts";

const NAME_VARIABLE = "COMPOUND_FORGE";

export const FORGE_FLAGS = {
  name: { value: "NAME", help: `The forge. By default $${NAME_VARIABLE}, or the only active one` },
  ...JSON_FLAG,
} as const;

export const CLOSED_FORGE_FLAGS = {
  name: { value: "NAME", help: `The forge, or its skill. By default $${NAME_VARIABLE}` },
  ...JSON_FLAG,
} as const;

export function nameIn(flags: { name: string | undefined }): string | undefined {
  return flags.name ?? (Deno.env.get(NAME_VARIABLE) || undefined);
}

/** Refuses, inside a session, the forge of another project, unless its skill serves all projects. */
export function requireOwnForge(workspace: Workspace, name: string | undefined): void {
  const session = callingSession();
  if (session === undefined) return;
  const { store } = workspace;
  const forge = name === undefined
    ? findForge(store, name)
    : nearestForgesNamed(workspace, name)[0]!;
  const isGlobal = rowsOf(store, ["done"], forge.id).some(({ scope }) => scope === "global");
  if (forge.session !== session && !isGlobal) requireOwnProject(workspace, forge.project);
}

/** The session that was given, or the one whose agent runs this command. */
export function sessionOf(given?: string): string | null {
  const session = given ?? callingSession();
  return session ? checkedLine("The session", session) : null;
}

/** The forge that this command was run to close. */
export function forgeBeingClosed({ store }: Workspace, flags: { name: string | undefined }): Forge {
  return forgeToClose(store, nameIn(flags), Math.ceil(performance.timeOrigin));
}

/** Prints a command's result, as JSON or as text. */
export function printResult({ json }: { json: boolean }, data: object, text: string): void {
  if (json) printJson(data);
  else print(text);
}

/** Prints the result of closing a forge. `text` is left out if it was already closed. */
export function printClosing(
  flags: { json: boolean },
  { forge, late, archive, warnings }: Closing,
  text: string,
  more: object = {},
): void {
  warnings.forEach(warn);
  printResult(
    flags,
    { ...forgeJson(forge), late, archive, warnings, ...more },
    late ? `"${forge.name}" was already closed (${forge.status}), and stays so.` : text,
  );
}

/** The sentence that says where a closed forge's files went, after a space. */
export function archiveSentence({ archive }: Closing): string {
  return archive ? ` Its files are kept in ${archive}` : "";
}
