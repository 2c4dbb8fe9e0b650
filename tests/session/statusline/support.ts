import { join } from "node:path";
import { wiredStatusLine } from "../../../lib/host/status_line_entry.ts";
import type { Forge } from "../../../lib/skills/forge/forge.ts";
import type { Store } from "../../../lib/store/store.ts";
import { type Finished, outputOf, type RunOptions } from "../../support/process.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** The start of a minute, at which every period of the status line begins. */
export const NOON = Date.UTC(2026, 0, 1, 12);

export function aForge(changes: Partial<Forge> = {}): Forge {
  const name = changes.name ?? "tag-release";
  const updated = changes.updated ?? NOON;
  return {
    ...{ id: name, name, lineage: name, project: "/work/shop", root: "/work/shop", session: null },
    ...{ summary: "Tag and publish a release", directory: "", phase: "drafting" },
    ...{ status: "active", step: 2, steps: 6, budget: 2, started: updated, updated },
    ...{ closed: null, message: null, skill: null, settled: null },
    ...changes,
  };
}

/** Stores a forge in any state, at any time, which the commands cannot. */
export function putForge(store: Store, changes: Partial<Forge> = {}): void {
  const forge = aForge(changes);
  const columns = Object.keys(forge);
  const sql = `REPLACE INTO forges (${columns}) VALUES (${columns.map(() => "?")})`;
  store.run(sql, ...Object.values(forge));
}

/** The command that the installer wired. */
export function wiredCommand({ host }: Pick<Sandbox, "host">): string {
  const file = join(host, "settings.json");
  return wiredStatusLine(Deno.readTextFileSync(file), file)!.command;
}

/** Gives the person a status line of their own, installs, and returns the command that is wired. */
export async function installAround(box: Sandbox, command: string): Promise<string> {
  Deno.mkdirSync(box.host, { recursive: true });
  const settings = { statusLine: { type: "command", command } };
  Deno.writeTextFileSync(join(box.host, "settings.json"), JSON.stringify(settings));
  outputOf(await box.compound("install", "--yes"), "The installer");
  return wiredCommand(box);
}

/** What the host sends a status line, cut down to a field of each kind. */
export function statusInput(cwd: string, session: string, { replies = 0, age = 0 } = {}): string {
  const input = {
    session_id: session,
    cwd,
    model: { display_name: "Opus" },
    cost: { total_duration_ms: age },
    context_window: { total_input_tokens: 1000 * replies },
  };
  return `${JSON.stringify(input)}\n`;
}

/** Runs a status line as the host does. */
export function paint(box: Sandbox, command: string, options: RunOptions): Promise<Finished> {
  const env = { COLUMNS: "100", NO_COLOR: "1", ...options.env };
  return box.run("/bin/sh", ["-c", command], { ...options, env });
}

/** Polls until `look` finds something. */
export async function eventually<Found>(
  what: () => string,
  look: () => Found | Promise<Found>,
): Promise<NonNullable<Found>> {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline;) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`Gave up waiting for ${what()}`);
}
