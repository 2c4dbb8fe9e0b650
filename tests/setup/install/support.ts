import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { digest } from "../../../lib/base/files/digest.ts";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { findHome } from "../../../lib/base/home.ts";
import { VERSION } from "../../../lib/base/version.ts";
import { carryOut } from "../../../lib/setup/install/carry_out.ts";
import type { Choices } from "../../../lib/setup/install/choices.ts";
import { planInstall } from "../../../lib/setup/install/install.ts";
import { CHECKSUMS, withChecksums } from "../../../lib/setup/install/release.ts";
import { builtRelease, prebuilt, SOURCE } from "../../support/built_release.ts";
import { inCheckout } from "../../support/checkout.ts";
import { type Finished, outputOf } from "../../support/process.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export function settingsOf(box: Sandbox): string {
  return join(box.host, "settings.json");
}

export function launcherOf(box: Sandbox): string {
  return join(box.home, ".local", "bin", "compound");
}

/** Writes a file, and the folders above it. */
export function put(path: string, text: string, mode?: number): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text, { mode });
}

/** Runs the installer of this checkout's bundles. */
export async function runInstaller(box: Sandbox, ...args: string[]): Promise<Finished> {
  return await box.run(Deno.execPath(), ["run", "-A", await prebuilt(), "install", ...args]);
}

/** Runs the installer, which must succeed, and returns what it printed. */
export async function install(box: Sandbox, ...args: string[]): Promise<string> {
  return outputOf(await runInstaller(box, ...args), "The installer");
}

/** Installs in this process, and runs nothing that it placed: for a test of what comes afterwards. */
export async function installUntried(box: Sandbox, chosen?: Partial<Choices>): Promise<void> {
  const plan = planInstall({
    home: findHome(box.host),
    release: await builtRelease(),
    binDirectory: dirname(launcherOf(box)),
    searchPath: box.env.PATH!.split(delimiter),
    user: box.home,
    chosen,
  });
  await carryOut({ ...plan, steps: plan.steps.filter((step) => step !== plan.probe) });
}

/** Runs the installed launcher, which must succeed, and returns what it printed. */
export async function launch(box: Sandbox, ...args: string[]): Promise<string> {
  return outputOf(await box.run(launcherOf(box), args), "The launcher");
}

/** Runs Deno, which must succeed, and returns what it printed. */
export async function deno(box: Sandbox, ...args: string[]): Promise<string> {
  return outputOf(await box.run(Deno.execPath(), args), `deno ${args.join(" ")}`);
}

/** Writes this checkout's bundles as another version, with some replaced, and returns the CLI's path. */
export async function variantOf(
  box: Sandbox,
  version: string,
  replaced: Record<string, string> = {},
): Promise<string> {
  const { [CHECKSUMS]: _, ...built } = (await builtRelease()).files;
  const renumbered = Object.entries({ ...built, ...replaced })
    .map(([name, text]) => [name, text.replace(`version:"${VERSION}"`, `version:"${version}"`)]);
  const folder = join(box.root, `compound-${version}`);
  for (const [name, text] of Object.entries(withChecksums(Object.fromEntries(renumbered)))) {
    put(join(folder, name), text);
  }
  return join(folder, "cli.js");
}

/** A copy of the product's source in the sandbox, for a test to change or delete. */
export function copyCheckout(box: Sandbox, name = "checkout"): string {
  const copy = join(box.root, name);
  for (const entry of [...SOURCE.folders, ...SOURCE.files]) {
    cpSync(inCheckout(entry), join(copy, entry), { recursive: true });
  }
  return copy;
}

/** The path of the first chunk that a bundle loads: at its start, or on demand. */
export function chunkOf(folder: string, bundle: string, how: "from" | "import("): string {
  const [, rest] = Deno.readTextFileSync(join(folder, bundle)).split(`${how}"./`);
  if (!rest) throw new Error(`${bundle} loads no chunk with ${how}`);
  return join(folder, rest.slice(0, rest.indexOf('"')));
}

/** Every path under `folder`, with its mode and content. */
export function snapshot(folder: string): Record<string, string> {
  return Object.fromEntries(
    namesIn(folder).flatMap((name) => {
      const path = join(folder, name);
      const { mode, size, isDirectory, isSymlink } = Deno.lstatSync(path);
      if (isSymlink) return [[path, `-> ${Deno.readLinkSync(path)}`]];
      if (isDirectory) return [[path, mode!.toString(8)], ...Object.entries(snapshot(path))];
      const content = name === "deno" ? size : digest(Deno.readFileSync(path));
      return [[path, `${mode!.toString(8)} ${content}`]];
    }),
  );
}

/** A snapshot of the home without Deno's code cache, which every start rewrites. */
export function outsideCache(box: Sandbox): [string, string][] {
  return Object.entries(snapshot(box.home)).filter(([path]) => !path.includes("/app/cache/"));
}

/** The distinct commands that the settings in `host` hold. */
export function wiredCommands(host: string): string[] {
  const { hooks } = JSON.parse(Deno.readTextFileSync(join(host, "settings.json")));
  const groups = Object.values<{ hooks: { command?: string }[] }[]>(hooks).flat();
  return [
    ...new Set(groups.flatMap((group) => group.hooks.flatMap(({ command }) => command ?? []))),
  ];
}
