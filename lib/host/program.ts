/** Finding a program that is to be started in another folder. */

import { delimiter, isAbsolute, join, resolve } from "node:path";
import { unlessSystemError } from "../base/files/entries.ts";

/**
 * The absolute path of a program, given by its path or by its name on PATH. A relative folder on
 * PATH is passed over: what it holds depends on where we were started.
 */
export function findProgram(name: string): string | undefined {
  const isWindows = Deno.build.os === "windows";
  const file = isWindows && !/\.\w+$/.test(name) ? `${name}.exe` : name;
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter((each) => isAbsolute(each));
  const places = /[\\/]/.test(name) ? [resolve(file)] : folders.map((each) => join(each, file));
  return places.find((path) => {
    const info = unlessSystemError(() => Deno.statSync(path));
    return info?.isFile && (isWindows || (info.mode! & 0o111) !== 0);
  });
}
