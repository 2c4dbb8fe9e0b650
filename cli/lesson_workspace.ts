import { syncCheckout } from "../lib/sharing/sync.ts";
import type { Workspace } from "../lib/workspace.ts";
import { openWorkspace } from "./context.ts";
import { problemText } from "./lesson_view.ts";
import { notice } from "./terminal.ts";

/** Opens the workspace, with this checkout's lesson files loaded as they are now. */
export async function openWithLessons(): Promise<Workspace & Disposable> {
  using untilLoaded = new DisposableStack();
  const workspace = untilLoaded.use(openWorkspace());
  for (const problem of await syncCheckout(workspace.store, workspace.here)) {
    notice(`Skipped ${problemText(problem)}`);
  }
  untilLoaded.move();
  return workspace;
}
