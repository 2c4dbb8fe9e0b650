/** How much data the bench needs, and where it lies. */

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { digest } from "../../../lib/base/files/digest.ts";
import { versionOf } from "../../../lib/learn/sources/sources.ts";
import { MASKING_VERSION } from "../../../lib/store/migrate.ts";
import { MIGRATIONS } from "../../../lib/store/migrations.ts";
import { MB } from "../table.ts";

export type Part = "store" | "history" | "session";

/** The folder of each part, and the repositories that they speak of, the busiest first. */
export interface Data extends Record<Part, string> {
  checkouts: string[];
}

export const LONG_SESSION = "00000000-0000-4000-8000-000000000001";

export function sizesAt(
  scale: number,
): Record<"lessons" | "calls" | "history" | "session", number> {
  const scaled = (full: number) => Math.round(full * scale);
  return {
    lessons: scaled(1000),
    calls: scaled(1_000_000),
    history: scaled(1000 * MB),
    session: scaled(100 * MB),
  };
}

export function dataIn(folder: string, scale: number): Data {
  const root = Deno.realPathSync(folder);
  // Once one of these has changed, a timed run would first have to bring a kept store up to date.
  const versions = [MIGRATIONS, MASKING_VERSION, versionOf("inCalls")];
  return {
    store: join(root, `store-${scale}-${digest(JSON.stringify(versions)).slice(0, 8)}`),
    history: join(root, `history-${scale}`),
    session: join(root, `session-${scale}`),
    checkouts: Array.from({ length: 12 }, (_, index) => join(root, "code", `app${index}`)),
  };
}

/**
 * Generates whichever of the parts a folder lacks. That happens in another process, because a
 * large one is slow to start children, which would pull every ratio towards 1.
 */
export async function generateData(folder: string, scale: number, parts: Part[]): Promise<Data> {
  await Deno.mkdir(folder, { recursive: true });
  const generator = fileURLToPath(import.meta.resolve("./generate.ts"));
  const args = ["run", "-A", generator, folder, `${scale}`, ...parts];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (!success) throw new Error("The data could not be generated");
  return dataIn(folder, scale);
}
