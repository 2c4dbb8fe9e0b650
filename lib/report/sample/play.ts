/** Six made-up weeks with compound installed, played through the code that a real session meets. */

import { join } from "node:path";
import type { Home } from "../../base/home.ts";
import { DAY_MS } from "../../base/limits.ts";
import { parentOf, toForwardSlashes } from "../../base/paths.ts";
import { transcriptsFolder } from "../../host/folders.ts";
import { noteUptake } from "../../learn/lessons/nudges.ts";
import { acceptUnchanged } from "../../learn/queue/arm.ts";
import { listCandidates } from "../../learn/queue/candidates.ts";
import { mine } from "../../learn/queue/mine.ts";
import { scan } from "../../learn/scan/scan.ts";
import { onCallEvent } from "../../session/live/call_events.ts";
import { planHabits } from "../../setup/install/habits.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { findCheckout, recordCheckout, recordSession } from "../../store/project/records.ts";
import { readSettings } from "../../store/settings/settings.ts";
import { changeSetting } from "../../store/settings/settings_file.ts";
import type { Store } from "../../store/store.ts";
import { Agent, type SampleWorld } from "./agent.ts";
import { recordForges, recordGates } from "./records.ts";
import {
  DAYS,
  DETOURS,
  EVERYDAY,
  FILES,
  type Project,
  REFUSED,
  type Trap,
  TRAPS,
} from "./story.ts";
import { keepThemes, playThemes, THEMES_KEPT_DAYS_AGO } from "./themes.ts";

const HOUR_MS = 3_600_000;
const STARTS: Record<Project, number> = { shop: 9 * HOUR_MS, ledger: 14 * HOUR_MS };

/** Fills an empty home, which ends yesterday, and returns the folder of its main project. */
export async function playSample(home: Home, store: Store): Promise<string> {
  const user = parentOf(toForwardSlashes(home.host));
  writeFiles(home, user);
  const world = makeWorld(home, store);
  const midnight = new Date().setHours(0, 0, 0, 0);
  for (let daysAgo = DAYS; daysAgo > 0; daysAgo--) {
    const day = midnight - daysAgo * DAY_MS;
    for (const trap of TRAPS) {
      if (trap.kept?.daysAgo === daysAgo) keep(store, trap, day + 8 * HOUR_MS);
    }
    if (daysAgo === THEMES_KEPT_DAYS_AGO) {
      await scan(store, [transcriptsFolder(world.host)], { depth: "calls" });
      keepThemes(store, day + 8 * HOUR_MS);
    }
    for (const project of ["shop", "ledger"] as const) {
      if (world.random(10) < 2) continue;
      const origin = {
        session: `${project}-${daysAgo}`,
        agent: "",
        cwd: `${user}/${project}`,
        at: day + STARTS[project],
      };
      const checkout = findCheckout(store, origin.cwd);
      recordCheckout(store, checkout, origin.cwd);
      recordSession(store, origin.session, checkout);
      await work(world, new Agent(world, origin, "claude-opus-5-6"), project);
    }
  }
  const shop = `${user}/shop`;
  const ledger = {
    store,
    project: findCheckout(store, shop).project,
    today: midnight + STARTS.shop,
  };
  changeSetting(home, "gates.doc", "block");
  recordGates(ledger);
  recordForges(ledger, `${toForwardSlashes(home.host)}/skills/release`);
  return shop;
}

function writeFiles(home: Home, user: string): void {
  for (const [name, text] of Object.entries(FILES)) {
    Deno.mkdirSync(parentOf(`${user}/${name}`), { recursive: true });
    Deno.writeTextFileSync(`${user}/${name}`, text);
  }
  for (const { file, write } of planHabits(home, true).edits) {
    const path = join(home.host, file);
    const text = Deno.readTextFileSync(path);
    Deno.writeTextFileSync(path, write(text, text, path) ?? text);
  }
}

function makeWorld({ host, state }: Home, store: Store): SampleWorld {
  const settings = readSettings(state);
  const context: HookContext = {
    settingsOf: () => settings,
    command: "compound",
    attended: false,
    onError(error: unknown): never {
      throw error;
    },
  };
  // Park and Miller's generator, so that the sample is the same each time.
  let seed = 20;
  return {
    host: toForwardSlashes(host),
    hook: (event) => onCallEvent(store, event, context),
    random: (limit) => (seed = seed * 48_271 % 0x7fffffff) % limit,
  };
}

function keep(store: Store, { command, kept }: Trap, at: number): void {
  mine(store);
  const candidate = listCandidates({ index: store, own: store })
    .find(({ proposal }) => proposal.signature && command.startsWith(proposal.signature.key));
  if (!candidate || !kept) return;
  acceptUnchanged(store, candidate, kept.tier, at);
  noteUptake(store, "offer", { subject: candidate.id, at });
}

async function work(world: SampleWorld, agent: Agent, project: Project): Promise<void> {
  for (let turns = 1 + world.random(5); turns > 0; turns--) {
    await agent.prompt("Please continue", world.random(15));
    await doEverydayWork(world, agent);
  }
  for (const trap of TRAPS) {
    if (trap.project === project && world.random(10) < trap.often) {
      await meetTrap(world, agent, trap);
    }
  }
  await playThemes(world, agent, project);
  if (world.random(20) === 0) await agent.call(REFUSED);
  agent.finish();
  if (world.random(10) >= 4) return;
  const helper = new Agent(world, { ...agent.origin, agent: "helper" }, "claude-sonnet-5-6");
  await doEverydayWork(world, helper);
  helper.finish("general-purpose");
}

async function doEverydayWork({ random }: SampleWorld, agent: Agent): Promise<void> {
  for (let calls = 2 + random(6); calls > 0; calls--) {
    await agent.call(EVERYDAY[random(EVERYDAY.length)]!);
  }
}

/** Meets a trap. The agent looks around for the fix, unless a lesson gives it, and may not listen. */
async function meetTrap({ random }: SampleWorld, agent: Agent, trap: Trap): Promise<void> {
  const mistake = { command: trap.command, output: trap.error, code: trap.code };
  const told = (await agent.call(mistake))?.text;
  if (told && random(10) === 0) await agent.call(mistake);
  const detours = told ? Number(random(10) < 2) : 1 + random(DETOURS.length);
  for (const step of DETOURS.slice(0, detours)) await agent.call(step);
  await agent.call({ command: trap.fix, output: "Done." });
}
