/** Kinds of common programs. */

import { setOf } from "./word_table.ts";

export const SHELLS = setOf("sh bash zsh dash ksh");

/** Programs whose first argument is a script to run. */
export const INTERPRETERS = setOf(
  "sh bash zsh dash source . python python2 python3 py node tsx ts-node bun ruby perl php",
);

/** Programs that look and change nothing. */
export const READERS = setOf(`
  ls tree eza exa lsd cat bat head tail less more wc stat file du df pwd echo printf true false : [
  test which type whereis command whoami id date uname hostname printenv env ps pgrep lsof
  grep egrep fgrep ggrep rg ag ack find fd diff cmp comm sort uniq cut tr nl column awk gawk sed gsed
  jq yq xxd od hexdump strings nm ldd realpath readlink basename dirname md5 md5sum shasum
  sha256sum man cd pushd popd sleep`);

/** Programs that arrange files and processes, which is seldom the point of a command line. */
export const HOUSEKEEPERS = setOf(
  "rm rmdir mkdir cp mv ln touch tee chmod chown kill pkill killall",
);

/** Programs that do one another's job. */
const FAMILIES = [
  "npm pnpm yarn bun deno",
  "node bun deno tsx ts-node",
  "pip pip3 uv pipx poetry conda",
  "python python2 python3 py",
  "docker docker-compose podman",
  "grep egrep ggrep rg ag ack",
  "find fd tree ls",
  "curl wget",
  "make gmake just",
  "gradle gradlew",
  "mvn mvnw",
  "jest vitest",
  "sh bash zsh dash",
  "terraform tofu",
  "gcc g++ cc c++ clang clang++",
  "open xdg-open",
  "lsof ss netstat",
  "magick convert",
  "md5 md5sum",
  "shasum sha256sum",
  "apt apt-get brew dnf yum apk",
].map(setOf);

export function inOneFamily(first: string, second: string): boolean {
  return FAMILIES.some((family) => family.has(first) && family.has(second));
}
