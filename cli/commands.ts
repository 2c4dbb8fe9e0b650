import type { Command } from "./command.ts";

/** Every command by its name, in the order of the help. Each is loaded only when it is needed. */
export const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  "learn": () => import("./commands/learn.ts"),
  "queue list": () => import("./commands/queue_list.ts"),
  "queue accept": () => import("./commands/queue_accept.ts"),
  "queue decline": () => import("./commands/queue_decline.ts"),
  "lesson add": () => import("./commands/lesson_add.ts"),
  "lesson list": () => import("./commands/lesson_list.ts"),
  "lesson show": () => import("./commands/lesson_show.ts"),
  "lesson remove": () => import("./commands/lesson_remove.ts"),
  "config list": () => import("./commands/config_list.ts"),
  "config get": () => import("./commands/config_get.ts"),
  "config set": () => import("./commands/config_set.ts"),
  "config unset": () => import("./commands/config_unset.ts"),
  "install": () => import("./commands/install.ts"),
  "update": () => import("./commands/update.ts"),
  "rollback": () => import("./commands/rollback.ts"),
  "uninstall": () => import("./commands/uninstall.ts"),
};
