import { join } from "node:path";
import { entryAt } from "../files/entries.ts";
import type { Home } from "../home.ts";
import { MARKER, SETTINGS_FILE } from "../host/wiring.ts";

/** Whether compound's files are in `home` and the host's settings hold its hooks. */
export function isInstalled(home: Home): boolean {
  try {
    return entryAt(home.app) !== undefined &&
      Deno.readTextFileSync(join(home.host, SETTINGS_FILE)).includes(MARKER);
  } catch {
    return false;
  }
}
