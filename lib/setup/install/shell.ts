/** The POSIX shell in which the host runs hooks. */

import { win32 } from "node:path";
import { IS_WINDOWS } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { entryAt, unlessSystemError } from "../../base/files/entries.ts";

/** This machine's shell. It is an error if there is none. */
export function shell(): string {
  if (!IS_WINDOWS) return "/bin/sh";
  return gitBash((name) => Deno.env.get(name), (path) => !!unlessSystemError(() => entryAt(path)));
}

/** Finds Git Bash on Windows. A bare `bash` will not do, as that is often the way into WSL. */
export function gitBash(
  variable: (name: string) => string | undefined,
  exists: (path: string) => boolean,
): string {
  const named = variable("CLAUDE_CODE_GIT_BASH_PATH");
  const besideGit = (variable("PATH") ?? "").split(win32.delimiter)
    .filter((folder) => win32.isAbsolute(folder) && exists(win32.join(folder, "git.exe")))
    // git.exe is in `cmd`, `bin` or `mingw64\bin`.
    .flatMap((folder) => ["..", "..\\.."].map((up) => win32.join(folder, up)));
  const usual = ["ProgramFiles", "ProgramFiles(x86)"].flatMap((name) => variable(name) ?? [])
    .map((folder) => win32.join(folder, "Git"));
  const places = [...besideGit, ...usual].map((git) => win32.join(git, "bin", "bash.exe"));
  const found = (named ? [named] : places).find(exists);
  if (found) return found;
  throw new UserError(
    `On Windows compound's hooks need Git Bash, and ${
      named ? `${named} is missing` : "none was found"
    }`,
    "Install Git for Windows, or set CLAUDE_CODE_GIT_BASH_PATH to its bash.exe",
  );
}
