/** The compiled hooks in a release's folder. */

import { join } from "node:path";
import { entryAt, removeIfThere } from "../../base/files/entries.ts";
import { compiledName, HOOK_NAMES } from "../../host/wiring.ts";
import type { Choices } from "./choices.ts";
import { compile, hookProgram, programName } from "./compile.ts";
import type { Step } from "./step.ts";

/** The name of every compiled hook that a release's folder can hold. */
export const COMPILED_HOOKS: readonly string[] = HOOK_NAMES.flatMap((hook) =>
  [false, true].map((stateOnly) => programName(compiledName(hook, { stateOnly })))
);

/** Builds the compiled hooks that are wanted and missing, and afterwards drops the others. */
export function planCompiledHooks(
  folder: string,
  version: string,
  choices: Choices,
): { steps: Step[]; tidying: Step[] } {
  const wanted = choices.compile
    ? HOOK_NAMES.map((hook) => hookProgram(hook, version, choices.stateOnly))
    : [];
  const what = "a compiled hook";
  const remove = (name: string): void => removeIfThere(join(folder, name));
  const isThere = (name: string): boolean => entryAt(join(folder, name)) !== undefined;
  return {
    steps: wanted.filter(({ name }) => !isThere(name)).map((program) => ({
      change: { action: "create", path: join(folder, program.name), what },
      async apply(onFailure): Promise<void> {
        onFailure(() => remove(program.name));
        await compile(program, folder);
      },
    })),
    tidying: COMPILED_HOOKS
      .filter((name) => isThere(name) && !wanted.some((program) => program.name === name))
      .map((name) => ({
        change: { action: "remove", path: join(folder, name), what },
        apply: () => remove(name),
      })),
  };
}
