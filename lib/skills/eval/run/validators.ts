/** The suite's own programs, which run only if the person named them. */

import { extname, join, posix, resolve } from "node:path";
import { outputTail } from "../../../base/child.ts";
import { messageOf, UserError } from "../../../base/errors.ts";
import { followLinks } from "../../../base/files/entries.ts";
import { toForwardSlashes } from "../../../base/paths.ts";
import type { Case } from "../suite.ts";
import type { FrozenSuite, PlacedSuite } from "./frozen.ts";
import { type ProcessLimits, starter, variablesLike } from "./process.ts";
import type { ValidatorRun } from "./record.ts";
import { kept } from "./workspace.ts";

const DENO = [Deno.build.standalone ? "deno" : Deno.execPath(), "run", "-A", "-q", "--no-config"];

/** How `env` ends if the interpreter that a script names is not installed. */
const NOT_FOUND = 127;

/** For a script that cannot be started by itself. */
const INTERPRETERS: Record<string, string[]> = {
  ".sh": ["bash"],
  ".py": ["python3"],
  ".js": DENO,
  ".mjs": DENO,
  ".ts": DENO,
};

/** The suite's validators, by whether `typed` names them: from here, the suite or the fixture. */
export function sortValidators(
  { cases, folder = "." }: PlacedSuite,
  typed: readonly string[],
): { allowed: string[]; barred: string[] } {
  const places = new Set(typed.map((path) => followLinks(resolve(path))));
  const allowed = new Set<string>();
  const all = new Set<string>();
  for (const { fixture = ".", expectations } of cases) {
    const spelled = typed.flatMap((path) =>
      [".", fixture].map((start) => posix.join(start, toForwardSlashes(path)))
    );
    for (const { path } of expectations.filter((each) => each.kind === "validator")) {
      all.add(path);
      if (spelled.includes(path) || places.has(followLinks(resolve(folder, path)))) {
        allowed.add(path);
      }
    }
  }
  return { allowed: [...allowed].sort(), barred: [...all.difference(allowed)].sort() };
}

/** A shell would trip over them, and its complaint would count against the skill. */
export function requireShellLineEnds({ items }: FrozenSuite, validators: readonly string[]): void {
  for (const { path, bytes } of items.filter(({ path }) => validators.includes(path))) {
    if (extname(path) !== ".sh" || !new TextDecoder().decode(bytes).includes("\r\n")) continue;
    throw new UserError(
      `The validator ${path} has CRLF line endings, which a shell cannot read`,
      "Save it with LF, and try again",
    );
  }
}

/** Runs a case's validators from `folder`. Throws if one cannot start or does not end in time. */
export async function runValidators(
  { expectations }: Case,
  { folder, allowed }: { folder: string; allowed: readonly string[] },
  confines: ProcessLimits,
): Promise<ValidatorRun[]> {
  // Python would write its cache into the snapshot, which must not change.
  const env = { ...variablesLike(/^DENO_DIR$/), PYTHONDONTWRITEBYTECODE: "1" };
  const runs: ValidatorRun[] = [];
  for (const [expectation, each] of expectations.entries()) {
    if (each.kind !== "validator") continue;
    const { path, args, timeout_seconds } = each;
    if (!allowed.includes(path)) {
      runs.push({ expectation, path, exit_code: null, output: "" });
      continue;
    }
    const late = AbortSignal.timeout(timeout_seconds * 1000);
    const start = starter({ ...confines, stop: AbortSignal.any([confines.stop, late]) });
    const ended = await start([...commandFor(join(folder, path)), ...args], { env })
      .catch((error) => {
        throw new Error(`The validator ${path} could not be started: ${messageOf(error)}`);
      });
    const { code, stdout, stderr } = ended;
    if (late.aborted) {
      throw new Error(`The validator ${path} did not end within ${timeout_seconds} s`);
    }
    if (code === NOT_FOUND && /^(?:\/usr\/bin\/)?env: /.test(stderr)) {
      throw new Error(`The validator ${path} could not be started${outputTail(ended)}`);
    }
    runs.push({ expectation, path, exit_code: code, output: kept(stdout + stderr) });
  }
  return runs;
}

function commandFor(path: string): [string, ...string[]] {
  const isExecutable = ((Deno.statSync(path).mode ?? 0) & 0o100) !== 0;
  const startsItself = Deno.build.os !== "windows" && isExecutable &&
    /^#![^\r\n]*\n/.test(Deno.readTextFileSync(path));
  const [program, ...flags] = startsItself ? [] : INTERPRETERS[extname(path)] ?? [];
  return program ? [program, ...flags, path] : [path];
}
