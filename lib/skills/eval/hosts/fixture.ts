/** The host that asks no model: it replays `response.<configuration>.json` from the fixture. */

import { dirname, isAbsolute, join } from "node:path";
import { parse, type ParseError } from "jsonc-parser";
import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { requireText } from "../../../base/files/decode.ts";
import { readIfThere } from "../../../base/files/file_errors.ts";
import type { Configuration } from "../run/record.ts";
import { bareName } from "../suite.ts";
import type { Answer, Host, Task, Unavailable } from "./host.ts";

const responseShape = z.strictObject({
  stdout: z.string().default(""),
  stderr: z.string().default(""),
  exit_code: z.int().default(0),
  selected_skill: z.string().nullable().default(null),
  commands: z.array(z.string()).default([]),
  artifacts: z.record(z.string(), z.string()).default({}),
});

export const fixture: Host = {
  live: false,
  reportsSkills: true,
  reportsCost: false,
  obstacleIn: (folder, configuration) =>
    folder && readResponse(folder, configuration) ? undefined : noResponseText(configuration),
  connect: () =>
    Promise.resolve({ version: null, attempt: (task) => Promise.resolve(replay(task)) }),
};

function replay({ fixture, configuration, workspace }: Task): Answer | Unavailable {
  const response = fixture && readResponse(fixture, configuration);
  if (!response) return { unavailable: noResponseText(configuration) };
  const { artifacts, selected_skill, ...output } = response;
  for (const [path, text] of Object.entries(artifacts)) {
    Deno.mkdirSync(dirname(join(workspace, path)), { recursive: true });
    Deno.writeTextFileSync(join(workspace, path), text);
  }
  const skills = selected_skill ? [bareName(selected_skill)] : [];
  return { ...output, skills, model: null, turns: null, tokens: null, cost_usd: null };
}

function noResponseText(configuration: Configuration): string {
  return `There is no response.${configuration}.json to replay. To ask a model, give --host`;
}

function readResponse(
  folder: string,
  configuration: Configuration,
): z.output<typeof responseShape> | undefined {
  const path = join(folder, `response.${configuration}.json`);
  const bytes = readIfThere(path);
  if (!bytes) return undefined;
  const refusal = (fault: string): UserError =>
    new UserError(`${path} is not a valid response: ${fault}`, "Correct the file, and try again");

  const text = requireText(bytes, path);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    throw refusal(`line ${text.slice(0, errors[0].offset).split("\n").length} is not JSON`);
  }
  const { data, error } = responseShape.safeParse(value);
  if (!data) {
    const { path, message } = error.issues[0]!;
    throw refusal([z.core.toDotPath(path), message].filter(Boolean).join(": "));
  }
  const outside = Object.keys(data.artifacts).find(leavesItsFolder);
  if (outside !== undefined) throw refusal(`the artifact "${outside}" is outside the workspace`);
  return data;
}

function leavesItsFolder(path: string): boolean {
  return isAbsolute(path) || /^[A-Za-z]:|^\\/.test(path) || path.split(/[\\/]/).includes("..");
}
