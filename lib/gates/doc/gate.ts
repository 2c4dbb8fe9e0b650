/** The doc gate: a push that changes code changes some documentation too. */

import type { CallEvent } from "../../base/event.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { counted, oneLine, shorten } from "../../base/text.ts";
import type { Answer } from "../../host/payload.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { checkoutOnDisk } from "../../store/project/checkout.ts";
import { gitCallOf } from "../../store/project/git_call.ts";
import type { Run } from "../../store/project/runs.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { undocumentedCode } from "../file_kinds.ts";
import { enforce, type Objection, override, refusal } from "../gate.ts";
import { openRepository, type Repository } from "../git.ts";
import { LOOKUP_MS } from "../programs.ts";
import { provenanceHint } from "../provenance.ts";
import { destinationOf } from "./destination.ts";
import { outgoingChanges } from "./outgoing.ts";
import { TRAILER, trailerOf, VARIABLE, writtenOverrideReason } from "./override_reason.ts";
import { type Pending, pendingChanges, pendingOf } from "./pending.ts";

const FILES_NAMED = 8;

export async function docGate(
  store: Store,
  call: CallEvent,
  runs: readonly Run[],
  context: HookContext,
): Promise<Answer | undefined> {
  const deadline = Date.now() + LOOKUP_MS;
  for (const [index, run] of runs.entries()) {
    const push = gitCallOf(run);
    if (push?.subcommand !== "push" || push.directory === undefined) continue;
    // The settings of the pushed repository apply, not those of the session's project.
    const project = checkoutOnDisk(push.directory)?.project;
    const settings = context.settingsOf(project);
    if (project === undefined || settings["gates.doc"] === "off") continue;
    const pending = pendingOf(runs.slice(0, index), push.directory);
    if (!pending || pending.commits > 0 && writesFiles(call.input, runs)) continue;

    const repository = await openRepository(push.directory, deadline, push.config);
    const found = await findUndocumentedPush(repository, push.args, pending, settings);
    if (!found) continue;

    const attempt = { session: call.session, project, event: call.id };
    const overrideReason = writtenOverrideReason(runs) ??
      await trailerOf(repository, pending, runs, call.input);
    if (overrideReason) {
      override(store, attempt, "doc", shorten(oneLine(overrideReason), 1000));
      continue;
    }
    const text = enforce(store, attempt, settings, [{
      ...docObjection(found.files, provenanceHint(store)),
      subject: pending.commits > 0 ? `${found.head}+` : found.head,
      insistingOverrides: true,
    }]);
    if (text) return refusal(text);
  }
  return undefined;
}

/** The code that a push sends with no documentation, if any, and the HEAD that it starts from. */
async function findUndocumentedPush(
  repository: Repository,
  args: readonly string[],
  pending: Pending,
  settings: Settings,
): Promise<{ head: string; files: string[] } | undefined> {
  const names = await repository.git(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"]);
  const [head, ref = ""] = names?.split("\n") ?? [];
  const branch = pending.branch ?? /^refs\/heads\/(.+)/.exec(ref)?.[1];
  const destination = branch && destinationOf(args, branch, repository.config);
  if (!head || !destination) return undefined;
  const [committed, coming] = await Promise.all([
    outgoingChanges(repository, destination, pending.commits),
    pendingChanges(repository, pending),
  ]);
  if (!committed || !coming) return undefined;
  const files = undocumentedCode([...committed, ...coming], settings["doc.notes"]);
  return files.length > 0 ? { head, files } : undefined;
}

/** Whether a group or a loop is redirected to a file, which its runs alone do not show. */
function writesFiles(command: string, runs: readonly Run[]): boolean {
  const writers = parseCommand(command).filter(({ writesFile }) => writesFile);
  return writers.length > runs.filter(({ part }) => part.writesFile).length;
}

export function docObjection(files: readonly string[], hint = ""): Objection {
  const rest = files.length - FILES_NAMED;
  const reason = [
    `This push changes ${counted(files.length, "code file")} and no documentation:`,
    ...files.slice(0, FILES_NAMED).map((path) => `  ${shorten(oneLine(path), 200)}`),
    ...rest > 0 ? [`  and ${rest} more`] : [],
    "Nothing in this command has run. Commit the documentation that the change needs. If it needs " +
    `none, say why: put ${VARIABLE}="reason" before \`git push\`, or end the last commit's message ` +
    `with "${TRAILER}: reason".`,
  ].join("\n");
  return { gate: "doc", reason: reason + hint };
}
