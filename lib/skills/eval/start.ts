/** The beginning of a suite. It expects nothing yet, so no command takes it for a finished one. */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { textFile, writeNewFolder } from "../../base/files/tree.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { type Mode, skillName, type Suite, suiteSchema } from "./suite_shape.ts";

export interface NewSuite {
  mode: Mode;
  /** The request of a real incident, which becomes the first case. */
  observed?: string;
}

/** A copy lies beside the suite, so that an editor or an agent has it without a network. */
const SCHEMA = "suite.schema.json";

/** Starts a suite in a new folder, and returns its file and the input folder of its first case. */
export function startSuite(
  folder: string,
  skill: string,
  { mode, observed }: NewSuite,
): { suite: string; input: string } {
  const { error } = skillName.safeParse(skill);
  if (error) {
    throw new UserError(
      `A skill cannot be called "${skill}"`,
      `Its name ${error.issues[0]!.message}`,
    );
  }
  const id = observed === undefined ? "first" : "incident";
  const suite: Suite = {
    $schema: `./${SCHEMA}`,
    version: 1,
    skill,
    mode,
    reps: 1,
    cases: [{
      id,
      source: observed === undefined ? "assumed" : "observed",
      plane: "execution",
      category: "core",
      critical: true,
      prompt: maskSecrets(observed ?? ""),
      fixture: id,
      expectations: [],
    }],
  };
  const input = `fixtures/${id}/input`;
  writeNewFolder(folder, [
    textFile("suite.json", `${JSON.stringify(suite, null, 2)}\n`),
    textFile(SCHEMA, suiteSchema()),
    { path: input, executable: false },
  ]);
  return { suite: join(folder, "suite.json"), input: join(folder, input) };
}
