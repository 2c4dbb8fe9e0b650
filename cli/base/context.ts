/** What commands share: the workspace, the history that they read, and the flags that narrow it. */

import { resolve } from "node:path";
import { UserError } from "../../lib/base/errors.ts";
import { findHome, type Home } from "../../lib/base/home.ts";
import { DAY_MS } from "../../lib/base/limits.ts";
import { toForwardSlashes } from "../../lib/base/paths.ts";
import { dayOf } from "../../lib/base/text.ts";
import { callingSession, transcriptsFolder } from "../../lib/host/folders.ts";
import { openOtherIndex, transcriptsAt } from "../../lib/learn/history/other_indexes.ts";
import { noteChangesBy } from "../../lib/learn/lessons/untold.ts";
import type { Filter } from "../../lib/learn/mining/overview.ts";
import type { Stores } from "../../lib/learn/queue/candidates.ts";
import { explainSetAside } from "../../lib/store/explain.ts";
import { openStore } from "../../lib/store/open.ts";
import { type Checkout, realPath } from "../../lib/store/project/checkout.ts";
import {
  findCheckout,
  findRepository,
  recordCheckout,
  sessionPlace,
} from "../../lib/store/project/records.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { remaskIfDue } from "../../lib/store/remask.ts";
import type { Store } from "../../lib/store/store.ts";
import { warn } from "./terminal.ts";

export const HISTORY_FLAGS = {
  transcripts: {
    value: "DIR",
    help: "Read these transcripts instead of your own, and keep them apart",
  },
  since: { value: "WHEN", help: "Only from a date (2026-01-31), or for a span (12h, 7d, 4w)" },
  project: { value: "DIR", implied: ".", help: "Only this project, or the one at DIR" },
} as const;

export const READ_PROJECT_FLAG = {
  project: { ...HISTORY_FLAGS.project, help: "The project at DIR instead of this one" },
} as const;

/** Transcripts, with the store that indexes them. */
export interface History extends Stores, Disposable {
  path: string;
}

export function onDamage(keptAs: string): void {
  const { message, nextStep } = explainSetAside(keptAs);
  warn(`${message}\n  ${nextStep}`);
}

/** Opens the store, and finds out which checkout the command was run in. */
export function openWorkspace(home: Home = findHome()): Workspace & Disposable {
  const store = openStore(home.state, { onDamage });
  remaskIfDue(store, home.state);
  const session = callingSession();
  if (session !== undefined) noteChangesBy(store, session);
  return {
    home,
    store,
    here: checkoutHere(store),
    [Symbol.dispose]: () => store[Symbol.dispose](),
  };
}

function checkoutHere(store: Store): Checkout {
  const cwd = workingDirectory();
  const repository = findRepository(store, cwd);
  if (repository) {
    store.transaction(() => recordCheckout(store, repository, cwd));
    return repository;
  }
  // Outside git, an agent that changed directory is still in the project where it was launched.
  const session = callingSession();
  const launch = session ? sessionPlace(store, session) : undefined;
  return launch ? { ...launch, git: false } : findCheckout(store, cwd);
}

function workingDirectory(): string {
  try {
    return toForwardSlashes(Deno.cwd());
  } catch {
    return "/";
  }
}

/** The project at a path that a person gave. */
export function projectAt({ store, here }: Workspace, path: string): string {
  if (path === ".") return here.project;
  const directory = toForwardSlashes(resolve(path));
  const known = "SELECT 1 FROM sessions WHERE ? IN (root, project)";
  if (realPath(directory) || store.get(known, directory)) {
    return findCheckout(store, directory).project;
  }
  throw new UserError(
    `No project is at "${path}"`,
    "Give --project a directory, or none for this one",
  );
}

/** The person's own history, or the one that `--transcripts` names. */
export function openHistory({ home, store }: Workspace, transcripts?: string): History {
  if (transcripts === undefined) {
    const path = transcriptsFolder(toForwardSlashes(home.host));
    return { path, index: store, own: store, [Symbol.dispose]: () => {} };
  }
  const path = transcriptsAt(transcripts, home.state);
  const index = openOtherIndex(store, home.state, path, { onDamage });
  return { path, index, own: store, [Symbol.dispose]: () => index[Symbol.dispose]() };
}

/** The time that `--since` names. A date begins at midnight in the person's time zone. */
export function parseSince(typed: string | undefined, flag = "--since"): number | undefined {
  if (typed === undefined) return undefined;
  const [, count, unit] = /^(\d+)([hdw])$/.exec(typed) ?? [];
  if (count) {
    const since = Date.now() -
      Number(count) * DAY_MS * (unit === "h" ? 1 / 24 : unit === "w" ? 7 : 1);
    if (!Number.isNaN(new Date(since).getTime())) return Math.max(since, 0);
    throw new UserError(
      `${flag} ${typed} reaches back further than any date`,
      "Give a shorter span, such as 365d",
    );
  }
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(T.+)?$/.exec(typed) ?? [];
  const midnight = Date.parse(`${day}T00:00`);
  const since = time ? Date.parse(typed) : midnight;
  if (!Number.isNaN(since) && dayOf(midnight) === day) return since;
  throw new UserError(
    `${flag} cannot be "${typed}"`,
    "Give a date such as 2026-01-31, or a span such as 7d",
  );
}

/** What `--since` and `--project` ask for. The project is looked up in the history's own index. */
export function filterOf(
  workspace: Workspace,
  { index }: History,
  flags: { since: string | undefined; project: string | undefined },
): Filter {
  const project = flags.project && projectAt({ ...workspace, store: index }, flags.project);
  return { since: parseSince(flags.since), project };
}
