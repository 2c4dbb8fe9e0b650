/** Running what is wired, as it is written, with a payload that is answered and never recorded. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Ended, outputTail } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import type { Home } from "../../base/home.ts";
import { asText, parseObject } from "../../base/json.ts";
import { counted } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";
import { CACHE_VARIABLE } from "../../host/hook_command.ts";
import { denoLinks, noticeIn, PLUGIN_PATHS, pluginEnvironment } from "../../host/plugin.ts";
import { textAt } from "../../host/session_files.ts";
import { switchesIn, wiredIn } from "../../host/settings_hooks.ts";
import { wiredStatusLine } from "../../host/status_line_entry.ts";
import {
  type HookSetup,
  PROBE,
  SETTINGS_FILE,
  type Switch,
  WIRING,
  wiringOf,
} from "../../host/wiring.ts";
import { REINSTALL } from "../install/installed.ts";
import { installedSetup } from "../install/scripts.ts";
import { unwiredSettings } from "../install/switches.ts";
import { fail, type Finding, type Installation, orPass, pass, warn } from "./finding.ts";
import { tryCommand } from "./trial.ts";

/** A file that may wire our hooks. */
interface Wiring {
  file: string;
  env: Record<string, string>;
  remedy: string;
}

export async function checkHooks(installation: Installation): Promise<Finding[]> {
  const { home, plugin, scratch } = installation;
  const wirings: Wiring[] = [{ file: join(home.host, SETTINGS_FILE), env: {}, remedy: REINSTALL }];
  if (plugin) {
    wirings.push({
      file: join(plugin, PLUGIN_PATHS.hooks),
      env: { ...pluginEnvironment(plugin, scratch), COMPOUND_DISABLE: "" },
      remedy: "Put right any failure above, or build the plugin again with `deno task plugin`",
    });
  }
  const setup = installedSetup(home);
  const findings: Finding[] = [];
  for (const wiring of wirings) findings.push(...await tryWiring(installation, wiring, setup));
  if (findings.length === 0) {
    return [fail(`No hook of compound's is wired in ${home.host}`, "Run `compound install`")];
  }
  const unwired = unwiredSettings(home, wiredSwitches(home), setup).map(({ setting, remedy }) =>
    warn(
      `${setting} is on, but its hook is not wired, so it does nothing`,
      `${setup ? "" : "Run `compound install`. "}${remedy}. Or set it off`,
    )
  );
  return [...findings, ...plugin ? checkDenoLink(home) : [], ...unwired];
}

/** The trial makes a link of its own, so it cannot tell that a session's has gone. */
function checkDenoLink({ host }: Home): Finding[] {
  const links = denoLinks(host);
  if (links.length === 0 || links.some((link) => existsSync(link))) return [];
  const message = `${links[0]} leads to no Deno, so the plugin's hooks do nothing`;
  return [fail(message, "Start a new session, which makes that link again")];
}

/** The optional entries in the person's settings. A file that the host cannot read has none. */
export function wiredSwitches({ host }: Home): Switch[] {
  const file = join(host, SETTINGS_FILE);
  return readWiring(file, switchesIn) ?? [];
}

async function tryWiring(
  installation: Installation,
  { file, env, remedy }: Wiring,
  setup: HookSetup | undefined,
): Promise<Finding[]> {
  const wired = readWiring(file, (text) => wiredIn(text, file, WIRING));
  if (!wired) return [fail(`The hooks in ${file} cannot be read`, "Correct the file")];
  if (wired.commands.length === 0) return [];
  const faults = new Set<string>();
  const versions = new Set<string>();
  // In the file's order, since a plugin's first command readies the others.
  const commands = wired.commands.filter(({ hook }) => runsHere(setup, hook));
  for (const { hook, command } of commands) {
    const { ended, version } = await probeCommand(installation, command, env);
    if (version) versions.add(version);
    else faults.add(`The ${hook} hook in ${file} ${describeFailure(ended)}`);
  }
  const problems = Array.from(faults, (fault) => fail(fault, remedy));
  // Only a version knows its own wiring.
  if (wired.missing.length > 0 && versions.has(VERSION)) {
    const events = wired.missing.map(({ event }) => event).join(", ");
    problems.push(fail(`${file} has lost compound's hook on ${events}, or it was changed`, remedy));
  }
  const count = counted(commands.length, "command");
  return orPass(problems, `${count} in ${file} answered, as compound ${[...versions].join()}`);
}

/** An optional entry may be that of another machine that shares the settings. */
function runsHere(setup: HookSetup | undefined, hook: string): boolean {
  return !setup || wiringOf(setup).some((wire) => wire.hook === hook);
}

/** Runs a wired command. `version` is what it answered with, if it did. */
async function probeCommand(
  installation: Installation,
  command: string,
  env: Record<string, string> = {},
): Promise<{ ended: Ended; version?: string }> {
  const ended = await tryCommand(installation, command, {
    env: {
      ...env,
      CLAUDE_CONFIG_DIR: installation.home.host,
      [CACHE_VARIABLE]: installation.scratch,
    },
    input: PROBE,
  });
  const version = ended.code === 0 ? asText(parseObject(ended.stdout)?.compound) : undefined;
  return { ended, version };
}

/** What `read` finds in a settings file, or undefined if the host could not read it either. */
function readWiring<T>(
  file: string,
  read: (text: string, file: string) => T,
): T | undefined {
  try {
    return read(textAt(file) ?? "", file);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return undefined;
  }
}

function describeFailure(ended: Ended): string {
  const notice = noticeIn(ended.stdout);
  if (notice) return `says: ${notice}`;
  return ended.code === 0 && outputTail(ended) === ""
    ? "does nothing, as its script, Deno, its bundle or the state is missing"
    : `did not answer (exit ${ended.code})${outputTail(ended)}`;
}

export async function checkStatusLine(installation: Installation): Promise<Finding[]> {
  const file = join(installation.home.host, SETTINGS_FILE);
  const wired = readWiring(file, wiredStatusLine);
  if (!wired) {
    const advice = "compound's status line is not wired. `compound install --statusline` adds it";
    return installation.release ? [pass(advice)] : [];
  }
  const { version } = await probeCommand(installation, wired.command);
  if (version) return [pass(`The status line in ${file} answered, as compound ${version}`)];
  return [fail(`The status line in ${file} did not answer, so it shows no forge`, REINSTALL)];
}
