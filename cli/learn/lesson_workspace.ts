import { syncCheckout } from "../../lib/learn/sharing/sync.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { openWorkspace } from "../base/context.ts";
import { notice } from "../base/terminal.ts";
import { problemText } from "./lesson_view.ts";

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
