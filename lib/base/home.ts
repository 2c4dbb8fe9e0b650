import { join, resolve } from "node:path";
import { UserError } from "./errors.ts";

/** Where compound keeps its files, all inside the host's directory. */
export interface Home {
  /** The host's directory: `CLAUDE_CONFIG_DIR`, else `~/.claude`. */
  host: string;
  /** The store, settings and logs. Hooks may write here, so nothing in it is ever executed. */
  state: string;
  /** The manifest, the bundles and a copy of Deno. */
  app: string;
}

/** The person's own home folder. */
export function userDirectory(): string {
  const directory = Deno.env.get("HOME") || Deno.env.get("USERPROFILE");
  if (directory) return directory;
  throw new UserError("HOME is not set", "Set HOME, or point CLAUDE_CONFIG_DIR at a directory");
}

/** The home inside `hostDirectory`, or inside the one that the host itself would use. */
export function findHome(hostDirectory?: string): Home {
  const host = resolve(
    hostDirectory ?? (Deno.env.get("CLAUDE_CONFIG_DIR") || join(userDirectory(), ".claude")),
  );
  return { host, state: join(host, "compound", "state"), app: join(host, "compound", "app") };
}

/** Where copies of a person's files go before they are changed. */
export function backupsOf({ state }: Home): string {
  return join(state, "backups");
}
