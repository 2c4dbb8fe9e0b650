import assert from "node:assert/strict";
import { gitBash } from "../../../lib/setup/install/shell.ts";

const BASH = String.raw`D:\Git\bin\bash.exe`;

function find(env: Record<string, string>, ...files: string[]): string {
  return gitBash((name) => env[name], (path) => files.includes(path));
}

Deno.test("Git Bash is found by its variable, beside git, or in its usual place", () => {
  assert.equal(find({ CLAUDE_CODE_GIT_BASH_PATH: BASH }, BASH), BASH);
  assert.equal(find({ ProgramFiles: "D:\\" }, BASH), BASH);
  for (const folder of ["D:\\Git\\cmd", "D:\\Git\\mingw64\\bin"]) {
    assert.equal(find({ PATH: `C:\\Windows;${folder}` }, `${folder}\\git.exe`, BASH), BASH);
  }
});

Deno.test("Windows without Git Bash is refused, even with the bash of WSL on PATH", () => {
  const system = "C:\\Windows\\System32";
  assert.throws(
    () => find({ PATH: system }, `${system}\\bash.exe`),
    /Git Bash, and none was found/,
  );
  assert.throws(
    () => find({ CLAUDE_CODE_GIT_BASH_PATH: "E:\\gone.exe", ProgramFiles: "D:\\" }, BASH),
    /gone\.exe is missing/,
  );
});
