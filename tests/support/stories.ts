import { join } from "node:path";
import type { Sandbox } from "./sandbox.ts";
import { type Transcript, transcript, type TranscriptOptions } from "./transcripts.ts";

export const NO_SCRIPT = 'npm error Missing script: "test"';
export const USE_PNPM =
  "`npm test` fails with \"Missing script: 'test'\". Use `pnpm test` instead.";
/** The same lesson as it is offered to the agent, and kept with nobody asked. */
export const USE_PNPM_PLAIN = "`npm test` fails with a usage error. Use `pnpm test` instead.";

/** A session in which `npm test` fails and `pnpm test` works. */
export function npmThenPnpm(options: TranscriptOptions): Transcript {
  return transcript(options).prompt("Run the tests").fails("npm test", NO_SCRIPT).bash(
    "pnpm test",
    "12 passed",
  );
}

/** Real programs for the real host: an `npm` that fails until `mend` is called, and a `pnpm` that works. */
export function packageManagers(
  box: Sandbox,
): { env: { PATH: string }; runs(): string[]; mend(): void } {
  const bin = join(box.root, "bin");
  const log = join(box.root, "runs.log");
  const write = (name: string, body: string): void =>
    Deno.writeTextFileSync(join(bin, name), `#!/bin/sh\necho "${name} $*" >> '${log}'\n${body}\n`, {
      mode: 0o755,
    });
  Deno.mkdirSync(bin);
  Deno.writeTextFileSync(log, "");
  write("npm", `echo '${NO_SCRIPT}' >&2; exit 1`);
  write("pnpm", "echo 12 passed");
  return {
    env: { PATH: `${bin}:${box.env.PATH}` },
    /** What ran since the last time that this was asked. */
    runs() {
      const lines = Deno.readTextFileSync(log).split("\n").filter(Boolean);
      Deno.writeTextFileSync(log, "");
      return lines;
    },
    mend: () => write("npm", "echo 12 passed"),
  };
}
