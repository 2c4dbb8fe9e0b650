import { outputTail } from "../../base/child.ts";
import { shellWord } from "../../host/wiring.ts";
import { launcherPath, ownerOf } from "../install/launcher.ts";
import { readManifest } from "../install/manifest.ts";
import { REINSTALL } from "../install/reinstall.ts";
import { fail, type Finding, type Installation, pass, warn } from "./finding.ts";
import { tryCommand } from "./trial.ts";

export async function checkLauncher(patient: Installation): Promise<Finding[]> {
  const { home, release } = patient;
  if (!release) return [];
  const path = [...readManifest(home).binDirectories.slice(-1), home.app].map(launcherPath)
    .find((path) => ownerOf(path, home) === "us");
  if (!path) return [warn("The `compound` launcher is gone, or was edited", REINSTALL)];
  const ended = await tryCommand(patient, `exec ${shellWord(path)} --version`);
  if (ended.code === 0) return [pass(`${path} runs`)];
  return [fail(`${path} does not run${outputTail(ended)}`, REINSTALL)];
}
