import { join } from "node:path";
import { hasApp, type Home } from "../../base/home.ts";
import { MARKER, SETTINGS_FILE } from "../../host/wiring.ts";

/** The remedy for a broken release, whose own launcher is of no use. */
export const REINSTALL =
  "Run the installer again from where you got compound: in a checkout, `deno run -A install.ts`";

/** Whether compound's files are in `home` and the host's settings hold its hooks. */
export function isInstalled(home: Home): boolean {
  return hasApp(home) && isWired(home);
}

/** Whether the host's settings hold anything of ours. */
export function isWired({ host }: Home): boolean {
  try {
    return Deno.readTextFileSync(join(host, SETTINGS_FILE)).includes(MARKER);
  } catch {
    return false;
  }
}
