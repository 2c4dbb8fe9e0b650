import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../../lib/files/digest.ts";
import { namesIn } from "../../lib/files/entries.ts";
import { type Release, runningRelease } from "../../lib/install/release.ts";
import { inCheckout } from "../support/checkout.ts";
import { type Finished, outputOf } from "../support/process.ts";
import type { Sandbox } from "../support/sandbox.ts";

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

/** Runs the installer of a checkout. */
export function installFrom(checkout: string, box: Sandbox, ...args: string[]): Promise<Finished> {
  return box.run(Deno.execPath(), ["run", "-A", "-q", join(checkout, "install.ts"), ...args]);
}

/** Runs this checkout's installer, which must succeed, and returns what it printed. */
export async function install(box: Sandbox, ...args: string[]): Promise<string> {
  return outputOf(await installFrom(inCheckout(""), box, ...args), "The installer");
}

/** Runs the installed launcher, which must succeed, and returns what it printed. */
export async function launch(box: Sandbox, ...args: string[]): Promise<string> {
  return outputOf(await box.run(launcherOf(box), args), "The launcher");
}

/** Runs Deno, which must succeed, and returns what it printed. */
export async function deno(box: Sandbox, ...args: string[]): Promise<string> {
  return outputOf(await box.run(Deno.execPath(), args), `deno ${args.join(" ")}`);
}

let release: Promise<Release> | undefined;

/** Puts this checkout's bundles in the sandbox, and returns the CLI's: an installer that is quick. */
export async function prebuilt(box: Sandbox): Promise<string> {
  const { files } = await (release ??= runningRelease());
  for (const [name, text] of Object.entries(files)) put(join(box.root, "bundles", name), text);
  return join(box.root, "bundles", "cli.js");
}

/** A copy of the product's source in the sandbox, for a test to change or delete. */
export function copyCheckout(box: Sandbox, name = "checkout"): string {
  const copy = join(box.root, name);
  const folders = ["agents", "cli", "extras", "hooks", "lib", "skills", "statusline"];
  for (const entry of [...folders, "mod.ts", "install.ts", "deno.json", "deno.lock"]) {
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

/** The distinct commands that the settings in `host` hold. */
export function wiredCommands(host: string): string[] {
  const { hooks } = JSON.parse(Deno.readTextFileSync(join(host, "settings.json")));
  const groups = Object.values<{ hooks: { command?: string }[] }[]>(hooks).flat();
  return [
    ...new Set(groups.flatMap((group) => group.hooks.flatMap(({ command }) => command ?? []))),
  ];
}

/** Installs from bundles that are built once for all tests of a file, and returns what it printed. */
export async function quickInstall(box: Sandbox, ...args: string[]): Promise<string> {
  return await deno(box, "run", "-A", await prebuilt(box), "install", ...args);
}
