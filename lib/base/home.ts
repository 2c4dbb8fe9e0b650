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

/** The home inside a host's directory. */
export function homeIn(directory: string): Home {
  const host = resolve(directory);
  return { host, state: join(host, "compound", "state"), app: join(host, "compound", "app") };
}

/**
 * The home of `hostDirectory`, or of the directory that the host itself would use. A profile that
 * has our hooks in its settings and no install runs those of `~/.claude`, and so shares its state.
 */
export function findHome(hostDirectory?: string): Home {
  const own = homeIn(hostDirectory ?? (Deno.env.get("CLAUDE_CONFIG_DIR") || usualHost()));
  if (hasApp(own) || !namesOurScript(own) || !Deno.env.get("HOME")) return own;
  const usual = homeIn(usualHost());
  return hasApp(usual) ? { ...usual, host: own.host } : own;
}

/** `~/.claude`. */
export function usualHost(): string {
  return join(userDirectory(), ".claude");
}

export function hasApp({ app }: Home): boolean {
  try {
    return Deno.statSync(app).isDirectory;
  } catch {
    return false;
  }
}

function namesOurScript({ host }: Home): boolean {
  try {
    return Deno.readTextFileSync(join(host, "settings.json")).includes("compound/app/");
  } catch {
    return false;
  }
}

/** Where copies of a person's files go before they are changed. */
export function backupsOf({ state }: Home): string {
  return join(state, "backups");
}
