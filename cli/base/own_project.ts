/**
 * The commands that the agent may run unasked reach no project but its session's own. The allow
 * rules cannot say that, so each of those commands holds itself to it.
 */

import { UserError } from "../../lib/base/errors.ts";
import { callingSession } from "../../lib/host/folders.ts";
import { sessionPlace } from "../../lib/store/project/records.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { projectAt } from "./context.ts";

/** The project in which the calling session was started. Undefined outside a session. */
export function ownProject({ store, here }: Workspace): string | undefined {
  const session = callingSession();
  return session === undefined ? undefined : (sessionPlace(store, session) ?? here).project;
}

/** Refuses, inside a session, what belongs to another project. Null stands for all projects. */
export function requireOwnProject(workspace: Workspace, project: string | null): void {
  const own = ownProject(workspace);
  if (own !== undefined && project !== null && project !== own) throw beyondSession();
}

/** What `--project` stands for: inside a session its own project, and otherwise what was typed. */
export function projectFlag(
  workspace: Workspace,
  { project, transcripts }: { project: string | undefined; transcripts?: string },
): string | undefined {
  const own = ownProject(workspace);
  if (own === undefined) return project;
  if (transcripts !== undefined) throw beyondSession();
  if (project !== undefined) requireOwnProject(workspace, projectAt(workspace, project));
  return own;
}

function beyondSession(): UserError {
  return new UserError(
    "Inside a session, this command reaches only the project where the session was started",
    "For another one, the person runs it in a terminal of their own",
  );
}
