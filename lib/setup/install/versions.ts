/**
 * Moving between versions. Only a version knows its own wiring and migrations, so an update or a
 * rollback finds that version's installer and hands over to it.
 */

import { join } from "node:path";
import { compareVersions } from "compare-versions";
import { runChild } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { entryAt } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { BUNDLE_FLAGS } from "../../host/hook_command.ts";
import { DOWNLOAD_TIMEOUT_MS } from "./bundle.ts";
import { FIRST_WITH_SKILLS, lacksSkills } from "./downgrade.ts";
import { readManifest } from "./manifest.ts";
import { PACKAGE, type Published, publishedVersions } from "./registry.ts";
import { cameFromRegistry, readRelease } from "./release.ts";
import { denoIn, versionOf } from "./release_folder.ts";

/** The way from the installed version to another. */
export interface Move {
  from: string;
  to: string;
  /** The command line of that version's installer. */
  installer: [string, ...string[]];
  /** That version has no status line, skills or forge rules. */
  lacksSkills: boolean;
}

export interface Update {
  /** Absent if there is nothing newer. */
  move?: Move;
  installed: string;
  /** A still newer version, which has to be asked for by name. */
  heldBack?: string;
}

export interface HandOverOptions {
  dryRun: boolean;
  /** Let the installer ask the person at the terminal. */
  ask: boolean;
}

/** Finds the version to update to: the one that is `wanted`, else the newest settled one. */
export async function planUpdate(home: Home, wanted?: string): Promise<Update> {
  const release = wiredRelease(home);
  const installed = versionOf(release);
  // Someone who runs their own copy has not agreed to run whatever the registry has by that name.
  if (wanted === undefined && !cameFromRegistry(join(home.app, release))) {
    throw new UserError(
      `compound ${installed} was installed from a checkout or a package, not from JSR`,
      "To upgrade, run `git pull` and then `deno run -A install.ts` in the checkout. " +
        "To follow JSR instead, name a version with --to",
    );
  }
  const published = await publishedVersions();
  const moveTo = (to: string, ...flags: string[]): Move => {
    const run = ["run", "-A", "--quiet", "--no-config", "--no-lock", ...flags];
    const installer: Move["installer"] = [Deno.execPath(), ...run, `jsr:${PACKAGE}@${to}/install`];
    return {
      from: installed,
      to,
      installer,
      lacksSkills: compareVersions(to, FIRST_WITH_SKILLS) < 0,
    };
  };
  if (wanted !== undefined) {
    const { version, isSettled } = findVersion(published, wanted);
    return { installed, move: moveTo(version, ...isSettled ? [] : ["--min-dep-age=0"]) };
  }
  const newer = published.filter(({ version }) => compareVersions(version, installed) > 0);
  const [target, newest] = [newer.findLast(({ isSettled }) => isSettled), newer.at(-1)];
  const heldBack = newest === target ? undefined : newest?.version;
  return { installed, move: target && moveTo(target.version), heldBack };
}

/** Finds the version before this one, which is still in `app/`. */
export function planRollback(home: Home): Move {
  const from = versionOf(wiredRelease(home));
  const { previous } = readManifest(home);
  if (!previous) {
    throw new UserError(
      `There is no version before ${from} to go back to`,
      "To install an earlier one, use `compound update --to VERSION`, or a checkout of it",
    );
  }
  const folder = join(home.app, previous);
  readRelease(folder, ["cli.js"]);
  const deno = entryAt(denoIn(folder)) ? denoIn(folder) : Deno.execPath();
  const run = ["run", "-A", ...BUNDLE_FLAGS.split(" "), join(folder, "cli.js"), "install"];
  return {
    from,
    to: versionOf(previous),
    installer: [deno, ...run],
    lacksSkills: lacksSkills(home, previous),
  };
}

/** Runs the other version's installer on this process's streams, and returns its exit code. */
export async function handOver(move: Move, home: Home, options: HandOverOptions): Promise<number> {
  const { dryRun, ask } = options;
  // Every version, past and future, has to understand these three flags.
  const flags = [`--claude-dir=${home.host}`, ...dryRun ? ["--dry-run"] : ask ? [] : ["--yes"]];
  const { code } = await runChild(`The installer of ${move.to}`, [...move.installer, ...flags], {
    attached: true,
    env: { NODE_OPTIONS: "", DENO_NO_UPDATE_CHECK: "1" },
    timeoutMs: ask ? undefined : DOWNLOAD_TIMEOUT_MS,
  });
  return code;
}

function wiredRelease(home: Home): string {
  const { release } = readManifest(home);
  if (release) return release;
  throw new UserError(`No finished install is recorded in ${home.host}`, "Run `compound install`");
}

function findVersion(published: readonly Published[], wanted: string): Published {
  const found = published.find(({ version }) => version === wanted.replace(/^v/, ""));
  if (found) return found;
  const latest = published.slice(-5).map(({ version }) => version).join(", ");
  throw new UserError(
    `${PACKAGE} has no version "${wanted}", or it was withdrawn`,
    latest ? `The latest are ${latest}` : "Install from a checkout",
  );
}
