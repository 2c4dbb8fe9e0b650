/** Recording where a session works. A call hook cannot look for `.git`, and relies on this. */

import type { SessionEvent } from "../../base/event.ts";
import { sessionDirectory } from "../../host/folders.ts";
import {
  findCheckout,
  findRepository,
  recordCheckout,
  recordLaunch,
  recordSession,
  sessionPlace,
} from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

export function recordWhereabouts(store: Store, { type, cwd, session }: SessionEvent): void {
  if (cwd === "") return;
  const isNew = type === "start" && !sessionPlace(store, session);
  const directory = sessionDirectory() ?? (isNew ? cwd : undefined);
  // Outside git, only the directory of the launch is a project, not one that the agent went to.
  const launch = directory && findCheckout(store, directory);
  const current = directory === cwd ? undefined : findRepository(store, cwd);
  store.transaction(() => {
    if (launch) recordCheckout(store, launch, directory);
    if (current) recordCheckout(store, current, cwd);
    const own = launch || current;
    if (own) recordSession(store, session, own);
    if (launch && (type === "start" || sessionPlace(store, session)?.project === launch.project)) {
      recordLaunch(store, launch.project);
    }
  });
}
