import { DAY_MS } from "../../../lib/base/limits.ts";
import { type Transcript, transcript, type TranscriptOptions } from "../../support/transcripts.ts";
import { addPrompt } from "./prompts.ts";
import type { Random } from "./random.ts";
import { work } from "./steps.ts";
import { prose } from "./text.ts";

/** Begins a conversation whose ids come from the seed. */
export function begin(r: Random, options: TranscriptOptions): Transcript {
  return addPrompt(transcript({ uuid: () => r.uuid(), ...options }), r, r.size(90, 900));
}

/** Fills a `projects` folder with sessions of all sizes and their subagents, over 90 days. */
export function writeHistory(
  r: Random,
  projects: string,
  { bytes, checkouts }: { bytes: number; checkouts: readonly string[] },
): void {
  let written = 0;
  const save = (told: Transcript) => written += Deno.statSync(told.write(projects)).size;

  while (written < bytes) {
    const where = { cwd: r.pick(checkouts), start: Date.now() - (1 + r.fraction() * 89) * DAY_MS };
    const main = work(begin(r, where), r, Math.min(r.size(12, 45), 1000));
    save(main);
    for (let agents = r.below(3); agents > 0; agents--) {
      const agent = begin(r, { ...where, session: main.session, agent: r.hex(17) });
      // Half of all subagents answer at once.
      save(work(agent, r, r.chance(0.5) ? 0 : r.size(6, 8)).say(prose(r, 300)));
    }
  }
}

/** Writes one session of at least some size. */
export function writeLongSession(
  r: Random,
  projects: string,
  { bytes, ...options }: TranscriptOptions & { bytes: number },
): void {
  const told = begin(r, { start: Date.now() - DAY_MS, ...options });
  let path = told.write(projects);
  while (Deno.statSync(path).size < bytes) path = work(told, r, 20).append(projects);
}
