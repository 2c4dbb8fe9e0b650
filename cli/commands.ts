import type { Command } from "./command.ts";

/** Every command by its name, in the order of the help. Each is loaded only when it is needed. */
export const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  "install": () => import("./commands/install.ts"),
  "uninstall": () => import("./commands/uninstall.ts"),
};
