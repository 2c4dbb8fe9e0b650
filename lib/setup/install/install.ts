/** Planning an install, which changes nothing. `carry_out.ts` takes it from there. */

import { dirname, join } from "node:path";
import { entryAt, followLinks, unlessSystemError } from "../../base/files/entries.ts";
import { missingFolders, requireWritableFolder } from "../../base/files/folders.ts";
import { readUserFile, requireWritable } from "../../base/files/user_file.ts";
import type { Home } from "../../base/home.ts";
import { checkSettings, type SettingsObstacles } from "../../host/settings_parse.ts";
import { allowRules } from "../../host/settings_rules.ts";
import { SETTINGS_FILE } from "../../host/wiring.ts";
import { openStore, requireUsableStore, storePath } from "../../store/open.ts";
import { dropWordLists, wakeStatusLine } from "../../store/precheck_files.ts";
import { remaskAll, remaskIfDue } from "../../store/remask.ts";
import { type Choices, DEFAULT_CHOICES } from "./choices.ts";
import { hookChunks } from "./chunks.ts";
import { planCompiledHooks } from "./compiled_hooks.ts";
import { makeEdit } from "./edits.ts";
import { planHabits } from "./habits.ts";
import { requireUsableHost } from "./host_version.ts";
import {
  chooseLauncher,
  isOursToChange,
  type Launcher,
  launcherPath,
  ownerOf,
  placeLauncher,
  removeLauncher,
  wordsFor,
} from "./launcher.ts";
import { type Manifest, readManifest, updateManifest } from "./manifest.ts";
import { preflight } from "./preflight.ts";
import { probeInstall } from "./probe.ts";
import { holdsRelease, type Release } from "./release.ts";
import { installedReleases, placeRelease, releaseName, removeRelease } from "./release_folder.ts";
import { placeScripts } from "./scripts.ts";
import { settingsEdit } from "./settings_edit.ts";
import { sharedEntries } from "./shared_settings.ts";
import { shell } from "./shell.ts";
import { SHIPPED, unpackShipped } from "./shipped.ts";
import { planShipped } from "./shipped_items.ts";
import { isStatusLineDeleted, refreshSeconds } from "./status_line.ts";
import { changesOf, type Step } from "./step.ts";
import { switchedOn, type Unwired, unwiredSettings } from "./switches.ts";

export interface InstallOptions {
  home: Home;
  release: Release;
  binDirectory: string;
  /** The folders of PATH, in order. */
  searchPath: readonly string[];
  /** The variable `HOME`. */
  user?: string;
  /** The choices made this time. The others stay as they were. */
  chosen?: Partial<Choices>;
  /** The version of the host that is installed, if it is known. */
  hostVersion?: string;
  /** Judge destinations by their permissions, and try no write. */
  dryRun?: boolean;
  /** Hears of a damaged store that was set aside to make room for a new one. */
  onDamage?: (keptAs: string) => void;
}

export interface InstallPlan extends SettingsObstacles {
  home: Home;
  binDirectory: string;
  chosen: Partial<Choices>;
  /** The folders that have to be made first, outermost first. */
  folders: string[];
  /** All of these are taken, or none. */
  steps: Step[];
  /** The one among them that runs what was placed. */
  probe: Step;
  /** Removes what is no longer needed. The install stands even if one of these fails. */
  tidying: Step[];
  /** Whether a rollback will lead back to what is installed now. */
  replacesVersion: boolean;
  launcher: Launcher;
  /** The file in which the person has habits of their own, so that ours are left out. */
  ownHabits?: string;
  /** The settings that are on, and whose hook will not be wired. */
  unwired: Unwired[];
  /** The person has deleted our status line since the last install, so it stays out. */
  statusLineDeleted: boolean;
  /** The skills and agents of the person's that stand where ours would go, or that they edited. */
  leftAlone: string[];
}

/** Works out an install, or refuses it with every problem that stands in its way. */
export function planInstall(options: InstallOptions): InstallPlan {
  const { home, release, binDirectory, searchPath, user, hostVersion, dryRun } = options;
  const manifest = readManifest(home);
  const { check, refuseIfAny } = preflight();
  const statusLineDeleted = options.chosen?.statusLine === undefined &&
    check(home.host, () => isStatusLineDeleted(home)) === true;
  const chosen = { ...options.chosen, ...statusLineDeleted && { statusLine: false } };
  const choices = { ...DEFAULT_CHOICES, ...manifest.choices, ...chosen };
  const name = releaseName(release);

  const launcher =
    check(binDirectory, () => chooseLauncher(home, binDirectory, searchPath, user)) ??
      { path: launcherPath(binDirectory), word: "compound" };
  const folder = join(home.app, name);
  const compiled = check(home.app, () => planCompiledHooks(folder, release.version, choices));
  const programs = [
    ...check(home.app, () => placeRelease(home, release)) ?? [],
    ...compiled?.steps ?? [],
    ...check(launcher.path, () => placeLauncher(launcher.path, home, release)) ?? [],
  ];
  const switches = switchedOn(home, choices);
  const chunks = hookChunks((file) => release.files[file]);
  const setup = { ...choices, switches, release: name, chunks, command: launcher.word };
  const scripts = check(home.app, () => placeScripts(home, setup)) ?? [];
  const found = check(home.host, () => sharedEntries(home, choices, launcher));
  const habits = planHabits(home, choices.habits);
  const rules = choices.allow ? wordsFor(launcher).flatMap(allowRules) : [];
  const refresh = choices.statusLine ? refreshSeconds(home) : undefined;
  const edits = [
    settingsEdit([...switches, ...found?.switches ?? []], rules, refresh),
    ...habits.edits,
  ]
    .flatMap((edit) => check(home.host, () => makeEdit(edit, home)) ?? []);
  const packed = release.files[SHIPPED];
  const wanted = choices.skills ? unpackShipped(packed, choices) : {};
  const shipped = check(home.app, () => planShipped(home, wanted, packed)) ??
    { steps: [], left: [] };

  const files = changesOf(edits).map(({ path }) => path);
  const destinations = [
    home.app,
    home.state,
    dirname(launcher.path),
    ...files.map((file) => dirname(followLinks(file))),
    ...changesOf(shipped.steps).map(({ path }) => dirname(path)),
  ];
  for (const file of files) check(file, () => requireWritable(file));
  for (const folder of destinations) check(folder, () => requireWritableFolder(folder, { dryRun }));
  check(home.state, () => requireUsableStore(home.state));
  check(home.host, shell);
  if (hostVersion) check(home.host, () => requireUsableHost(hostVersion));
  refuseIfAny();

  const probe = probeInstall(home, setup, {
    version: release.version,
    launcher: launcher.path,
    statusLine: choices.statusLine,
    spareCache: programs.length + scripts.length + edits.length === 0,
  });
  const settings = join(home.host, SETTINGS_FILE);
  return {
    home,
    binDirectory,
    chosen,
    folders: [...new Set(destinations.flatMap(missingFolders))],
    // A running session notices the store, the scripts and the settings at once, so the probe comes first.
    steps: [
      ...programs,
      probe,
      prepareStore(options, manifest.release !== name),
      ...scripts,
      ...shipped.steps,
      ...edits,
      recordRelease(home, release, { command: launcher.word, sharesSettings: found?.isShared }),
    ],
    probe,
    tidying: [...compiled?.tidying ?? [], ...removeOutdated(home, manifest, release, launcher)],
    replacesVersion: isOtherVersion(home, manifest.release, release),
    launcher,
    ownHabits: habits.ownSection,
    unwired: unwiredSettings(home, switches, choices),
    statusLineDeleted,
    leftAlone: shipped.left,
    ...checkSettings(readUserFile(settings) ?? "", settings),
  };
}

/** Hooks never create or migrate the store, so it has to be ready before the first one runs. */
function prepareStore({ home, onDamage }: InstallOptions, isNewRelease: boolean): Step {
  const path = storePath(home.state);
  return {
    change: entryAt(path) ? undefined : { action: "create", path, what: "the store" },
    apply(): void {
      using store = openStore(home.state, { upgrade: true, onDamage });
      if (!isNewRelease) return remaskIfDue(store, home.state);
      // Another version may have changed the store, or made these files in another way.
      remaskAll(home.state);
      dropWordLists(store);
      wakeStatusLine(store);
    },
  };
}

function recordRelease(home: Home, release: Release, facts: Partial<Manifest>): Step {
  return {
    apply: () =>
      updateManifest(home, (manifest) => {
        manifest.previous = releaseBefore(home, manifest, release);
        Object.assign(manifest, facts, { release: releaseName(release) });
      }),
  };
}

function releaseBefore(home: Home, manifest: Manifest, next: Release): string | undefined {
  return isOtherVersion(home, manifest.release, next) ? manifest.release : manifest.previous;
}

/** The same code beside a newer Deno is no new version, and must not cost the way back. */
function isOtherVersion(home: Home, wired: string | undefined, next: Release): boolean {
  return wired !== undefined && wired !== releaseName(next) &&
    !holdsRelease(join(home.app, wired), next);
}

/** The release before this one stays, since a session may be running its hooks right now. */
function removeOutdated(
  home: Home,
  manifest: Manifest,
  release: Release,
  launcher: Launcher,
): Step[] {
  const kept = [releaseName(release), releaseBefore(home, manifest, release)];
  const launchers = [...manifest.binDirectories, home.app].map(launcherPath)
    .filter((path) => isOursToChange(unlessSystemError(() => ownerOf(path, home))))
    .filter((path) => followLinks(path) !== followLinks(launcher.path));
  const releases = manifest.release ? installedReleases(home) : [];
  return [
    ...launchers.map(removeLauncher),
    ...releases.filter((name) => !kept.includes(name)).map((name) => removeRelease(home, name)),
  ];
}
