/** The programs that compound stands on: Deno, the host, its own bundles and its launcher. */

import { join } from "node:path";
import { compareVersions } from "compare-versions";
import { outputTail } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { entryAt } from "../../base/files/entries.ts";
import { asObject } from "../../base/json.ts";
import { OLDEST_DENO, OLDEST_HOST } from "../../base/tested_versions.ts";
import { PLUGIN_PATHS } from "../../host/plugin.ts";
import { objectAt, settingsFiles } from "../../host/session_files.ts";
import { fatalEvents } from "../../host/versions.ts";
import { shellWord } from "../../host/wiring.ts";
import { askHostVersion, versionIn } from "../install/host_version.ts";
import { REINSTALL } from "../install/installed.ts";
import { launcherPath, ownerOf } from "../install/launcher.ts";
import { readManifest } from "../install/manifest.ts";
import { readRelease } from "../install/release.ts";
import { denoIn } from "../install/release_folder.ts";
import { REBUILD } from "../plugin/scripts.ts";
import { fail, type Finding, type Installation, pass, warn } from "./finding.ts";
import { tryCommand } from "./trial.ts";

const NOT_FOUND = 127;

/** The Deno that the install runs on, or else the one that is running now. */
export async function checkDeno(installation: Installation): Promise<Finding[]> {
  if (!installation.release) {
    return [checkVersion("Deno", Deno.version.deno, OLDEST_DENO, "`deno upgrade`")];
  }
  const deno = denoIn(installation.release);
  if (!entryAt(deno)) return [fail(`The installed Deno is missing: ${deno}`, REINSTALL)];
  const ended = await tryCommand(installation, `exec ${shellWord(deno)} --version`);
  const version = versionIn(ended);
  if (!version) return [fail(`${deno} does not run${outputTail(ended)}`, REINSTALL)];
  return [checkVersion("Deno", version, OLDEST_DENO, "the installer with a newer Deno")];
}

export async function checkHost({ launch }: Installation): Promise<Finding[]> {
  const { ended, version } = await askHostVersion();
  if (version) {
    const dropped = [...new Set(settingsFiles(launch))].flatMap((file) => {
      const events = fatalEvents(version, Object.keys(asObject(objectAt(file).hooks))).join(", ");
      const message =
        `Claude Code ${version} ignores all of ${file}, deny rules included, as it does not know ${events}`;
      return events
        ? fail(
          message,
          "Run `claude update`, or take that event out. If the hook is compound's, `compound install` does",
        )
        : [];
    });
    return dropped.length > 0
      ? dropped
      : [checkVersion("Claude Code", version, OLDEST_HOST, "`claude update`")];
  }
  return [
    ended.code === NOT_FOUND
      ? warn("`claude` is not on PATH", "Put it there, so that its version can be checked")
      : warn(`\`claude --version\` gave no version${outputTail(ended)}`, "Run `claude doctor`"),
  ];
}

export function checkBundles({ release, plugin }: Installation): Finding[] {
  return [
    ...release ? [bundlesIn(release, REINSTALL)] : [],
    ...plugin ? [bundlesIn(join(plugin, PLUGIN_PATHS.bundles), REBUILD)] : [],
  ];
}

function bundlesIn(folder: string, remedy: string): Finding {
  try {
    readRelease(folder, ["cli.js"]);
    return pass(`The files in ${folder} match their checksums`);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return fail(error.message, remedy);
  }
}

function checkVersion(name: string, version: string, tested: string, upgrade: string): Finding {
  return compareVersions(version, tested) >= 0
    ? pass(`${name} ${version}`)
    : warn(`${name} ${version} is older than ${tested}, the oldest tested`, `Run ${upgrade}`);
}

export async function checkLauncher(installation: Installation): Promise<Finding[]> {
  const { home, release } = installation;
  if (!release) return [];
  const path = [...readManifest(home).binDirectories.slice(-1), home.app].map(launcherPath)
    .find((path) => ownerOf(path, home) === "us");
  if (!path) return [warn("The `compound` launcher is gone, or was edited", REINSTALL)];
  const ended = await tryCommand(installation, `exec ${shellWord(path)} --version`);
  if (ended.code === 0) return [pass(`${path} runs`)];
  return [fail(`${path} does not run${outputTail(ended)}`, REINSTALL)];
}
