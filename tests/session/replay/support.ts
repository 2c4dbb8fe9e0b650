import { join } from "node:path";
import { replay, type Replayed, type ReplayOptions } from "../../../lib/session/replay/replay.ts";
import { readSettings } from "../../../lib/store/settings/settings.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export function history(box: Sandbox): string {
  return join(box.root, "history");
}

/** Replays a sandbox's `history`. */
export function replayOf(box: Sandbox, options?: Partial<ReplayOptions>): Promise<Replayed> {
  return replay(history(box), {
    learn: "confirmed",
    guards: false,
    lessons: [],
    checkouts: [],
    settingsOf: () => readSettings(box.state),
    ...options,
  });
}
