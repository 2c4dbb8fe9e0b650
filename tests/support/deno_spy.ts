import { globSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../lib/host/wiring.ts";
import type { Sandbox } from "./sandbox.ts";

export interface DenoSpy extends Disposable {
  /** The arguments of each start since the last look. */
  starts(): string[];
}

/** Notes each start of an install's Deno, or of the one at `deno`, until it is disposed. */
export function spyOnDeno(
  box: Sandbox,
  deno = join(box.app, globSync("*/deno", { cwd: box.app })[0]!),
): DenoSpy {
  const [real, log] = [join(box.root, "real-deno"), join(box.root, "deno-starts")];
  Deno.renameSync(deno, real);
  Deno.writeTextFileSync(log, "");
  const script = `#!/bin/sh
printf '%s\\0' "$*" >>${shellWord(log)}
exec ${shellWord(real)} "$@"
`;
  Deno.writeTextFileSync(deno, script, { mode: 0o755 });
  return {
    starts(): string[] {
      const starts = Deno.readTextFileSync(log).split("\0").slice(0, -1);
      Deno.writeTextFileSync(log, "");
      return starts;
    },
    [Symbol.dispose]: () => Deno.renameSync(real, deno),
  };
}
