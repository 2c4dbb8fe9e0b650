import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { outputOf, run, withoutUnset } from "./process.ts";

/** What Deno needs in order to reach the registry from behind a proxy or a private authority. */
const NETWORK_SETTINGS = [
  "NODE_EXTRA_CA_CERTS",
  "DENO_CERT",
  "DENO_TLS_CA_STORE",
  "HTTPS_PROXY",
  "HTTP_PROXY",
  "NO_PROXY",
  "https_proxy",
  "http_proxy",
  "no_proxy",
];

/** The real cache, so that a throwaway HOME does not download every dependency again. */
export const DENO_DIR: string = JSON.parse(outputOf(
  await run(Deno.execPath(), ["info", "--json", "--no-config"], { env: Deno.env.toObject() }),
  "deno info",
)).denoDir;

/** The whole environment of a program under test: nothing else of the person's reaches it. */
export function clearedEnvironment(home: string, tmp: string): Record<string, string> {
  return withoutUnset({
    HOME: home,
    TMPDIR: tmp,
    PATH: minimalPath(),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    DENO_DIR,
    DENO_NO_UPDATE_CHECK: "1",
    NPM_CONFIG_REGISTRY: chosenRegistry(),
    ...Object.fromEntries(NETWORK_SETTINGS.map((name) => [name, Deno.env.get(name)])),
  });
}

/** The system's own programs and git. Deno is left off, since a user may not have it there. */
function minimalPath(): string {
  const system = ["/usr/bin", "/bin"];
  const git = [...system, ...(Deno.env.get("PATH") ?? "").split(delimiter)]
    .find((directory) => existsSync(join(directory, "git")));
  if (!git) throw new Error("The tests need git, and it is not on PATH");
  return [...new Set([...system, git])].join(delimiter);
}

/** The npm registry that the person chose, if any. Deno would look for it in the changed HOME. */
function chosenRegistry(): string | undefined {
  const npmrc = join(homedir(), ".npmrc");
  const settings = existsSync(npmrc) ? readFileSync(npmrc, "utf8") : "";
  return Deno.env.get("NPM_CONFIG_REGISTRY") ?? /^registry\s*=\s*(\S+)/m.exec(settings)?.[1];
}
