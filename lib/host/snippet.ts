/** Settings with which the host itself bounds a session. A value of the wrong type voids its file. */

import type { JsonObject } from "../base/json.ts";
import { exclusionsFor } from "./sandbox.ts";

const SECRET_FILES = [
  "//**/.env",
  // Not `.env.*`: the host has no way to except `.env.example`.
  ...["local", "*.local", "development", "staging", "production"].map((end) => `//**/.env.${end}`),
  ...["ssh", "aws", "azure", "gnupg", "kube", "config/gcloud"].map((folder) => `~/.${folder}/**`),
  ...["netrc", "npmrc", "pypirc", "git-credentials", "docker/config.json", "config/gh/hosts.yml"]
    .map((file) => `~/.${file}`),
];

const RECURSIVE = ["-r", "-R", "-fr", "-fR", "--recursive"];
/** In a rule `*` stands for anything, so `rm -rf /*` would deny every absolute path. */
const EVERYTHING = ["/", "~", "~/", "$HOME", "$HOME/", '"$HOME"', "${HOME}", '"${HOME}"'];
const DISKS = ["sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "mapper/"];

const DENIED_COMMANDS = [
  ...EVERYTHING.map((target) => `rm * ${target}`),
  "rm *--no-preserve-root*",
  ...DISKS.flatMap((disk) => [`dd *of=/dev/${disk}*`, `tee */dev/${disk}*`]),
  "mkfs*",
  "wipefs *",
  "shred */dev/*",
  "diskutil erase*",
];

const ASKED_COMMANDS = [
  ...RECURSIVE.flatMap((flag) => [`rm ${flag}*`, `rm * ${flag}*`]),
  ...["git", "git -C *"].flatMap((git) => [
    `${git} push *--force*`,
    `${git} push -f*`,
    `${git} push * -f*`,
    `${git} push * +*`,
    `${git} reset *--hard*`,
    `${git} clean *`,
  ]),
  // The host judges each side of a pipe alone, and a shell with no script reads the pipe.
  ...["sh", "bash", "zsh"].flatMap((shell) => [shell, `${shell} -`, `${shell} -s *`]),
  "sudo *",
  ...["npm", "pnpm", "yarn", "yarn npm", "bun", "deno", "cargo", "uv", "poetry"]
    .map((tool) => `${tool} publish *`),
  "twine upload *",
  "gem push *",
  "docker push *",
  "gh release create *",
];

/** Their descriptions are sent with every request, and work in the foreground needs none of them. */
const UNUSED_TOOLS = ["Workflow", "ScheduleWakeup", "ListAgents", "ReportFindings"];

const FRUGAL = {
  promptCacheTtl: "5m",
  subagentPromptCacheTtl: "5m",
  env: {
    // The host heeds the size only while compaction is off altogether.
    DISABLE_COMPACT: "1",
    CLAUDE_CODE_MAX_CONTEXT_TOKENS: "300000",
    CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: "5",
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  },
};

/** The settings, for an install whose state is in `state` and whose command is any of `words`. */
export function settingsSnippet(
  state: string,
  { frugal = false, words = ["compound"] } = {},
): JsonObject {
  const bash = (command: string): string => `Bash(${command})`;
  return {
    permissions: {
      deny: [
        ...SECRET_FILES.map((path) => `Read(${path})`),
        ...DENIED_COMMANDS.map(bash),
        ...DISKS.map((disk) => `Edit(//dev/${disk}*)`),
        ...frugal ? UNUSED_TOOLS : [],
      ],
      ask: ASKED_COMMANDS.map(bash),
    },
    sandbox: {
      enabled: true,
      // Left alone, switching the sandbox on would also approve every command that runs in it.
      autoAllowBashIfSandboxed: false,
      excludedCommands: exclusionsFor(words),
      filesystem: { allowWrite: [state] },
    },
    ...frugal ? FRUGAL : {},
  };
}
