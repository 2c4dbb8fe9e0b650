/** A thread with its own connection to the store, which acts at the same moment as its rivals. */

import { clearForge, failForge } from "../../../lib/skills/forge/close.ts";
import { forgeToClose } from "../../../lib/skills/forge/target.ts";
import { openStore } from "../../../lib/store/open.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { finish, start } from "./support.ts";

export interface Order extends Omit<Workspace, "store"> {
  action: "start" | "done" | "fail" | "clear";
  name: string;
  /** Counts the threads that have yet to arrive. */
  barrier: Int32Array;
}

const thread = self as unknown as Worker;

thread.onmessage = ({ data: { home, here, action, name, barrier } }: MessageEvent<Order>) => {
  if (Atomics.sub(barrier, 0, 1) === 1) Atomics.notify(barrier, 0);
  for (let left; (left = Atomics.load(barrier, 0)) > 0;) Atomics.wait(barrier, 0, left);
  using store = openStore(home.state);
  const workspace = { home, here, store };
  const target = () => forgeToClose(store, name, Date.now());
  const actions = {
    start: () => start(workspace, name),
    done: () => finish(workspace, target()),
    fail: () => failForge(workspace, target(), "No good"),
    clear: () => clearForge(workspace, target()),
  };
  thread.postMessage(actions[action]());
};
