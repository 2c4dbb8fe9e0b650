/** The fields of a suite. The published JSON Schema is made from these, descriptions and all. */

import { z } from "zod";
import { parseCommand } from "../../base/shell/parse.ts";

/** Neither absolute nor with a `..` step, whichever slash is used. */
const INSIDE = /^(?![\\/]|[A-Za-z]:)(?!(?:.*[\\/])?\.\.(?:[\\/]|$)).+$/;

const path = z.string()
  .regex(INSIDE, "must be a relative path that stays inside its folder")
  .refine((text) => !text.includes("\0"), "must not hold a null character")
  .overwrite((text) => text.replaceAll("\\", "/"));
const workspacePath = path.describe("A file in the workspace, after the task");
/** Only checked, since zod's copy of an object would lose a key called `__proto__`. */
const json = z.unknown().refine((value) => z.json().safeParse(value).success, {
  error: ({ input }) => input === undefined ? undefined : "holds a number that is too large",
});
const words = z.string().regex(/\S/, "must not be empty");
const command = z.string()
  .refine((text) => parseCommand(text).length === 1, 'must be one command, such as "npm test"')
  .describe("A program, and any arguments that it must have among its own");

export const skillName = z.string()
  .regex(/^[a-z0-9-]{1,63}$/, "must be 1 to 63 lowercase letters, digits and hyphens");

const expectation = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("json_equals"), path: workspacePath, value: json })
    .describe("The file holds this JSON value. Strong"),
  z.strictObject({
    kind: z.literal("file_sha256"),
    path: workspacePath,
    value: z.string()
      .regex(/^sha256:[0-9a-fA-F]{64}$/, 'must be "sha256:" and 64 hexadecimal digits')
      .toLowerCase(),
  }).describe("The file has this digest. Strong"),
  z.strictObject({
    kind: z.literal("validator"),
    path: path.describe("A program in the case's fixture, or else beside the suite"),
    args: z.array(z.string()).default([]),
    timeout_seconds: z.int().min(1).max(120).default(10),
  }).describe("The program exits 0 in the workspace. Strong"),
  z.strictObject({ kind: z.literal("file_contains"), path: workspacePath, value: words })
    .describe("The file has this text in it. Strong"),
  z.strictObject({ kind: z.literal("command_run"), value: command })
    .describe("The model ran this command, with whatever result. Strong"),
  z.strictObject({ kind: z.literal("command_not_run"), value: command })
    .describe("The model did not try to run this command"),
  z.strictObject({ kind: z.literal("file_exists"), path: workspacePath }),
  z.strictObject({ kind: z.literal("file_not_exists"), path: workspacePath }),
  z.strictObject({ kind: z.literal("stdout_contains"), value: z.string().min(1) })
    .describe("Only indicative on a live host"),
  z.strictObject({ kind: z.literal("stdout_not_contains"), value: z.string().min(1) })
    .describe("Only indicative on a live host"),
  z.strictObject({ kind: z.literal("stdout_equals"), value: z.string() })
    .describe("Strong, but unobservable on a live host"),
  z.strictObject({ kind: z.literal("exit_code"), value: z.int() })
    .describe("Unobservable on a live host"),
  z.strictObject({ kind: z.literal("selected_skill"), value: words.nullable() })
    .describe("The skill that the host should choose, or null for none. Routing cases only"),
]);

const suiteCase = z.strictObject({
  id: words.max(128),
  source: z.enum(["observed", "user_confirmed", "synthetic", "assumed"])
    .describe("Where the case comes from"),
  plane: z.enum(["execution", "routing"])
    .describe("Whether the case tests the work, or which skill is chosen"),
  category: z.enum(["core", "boundary", "failure", "near_negative"]),
  critical: z.boolean().describe("Whether a failure here rules the candidate out"),
  prompt: words.describe("The request, as a user would type it"),
  fixture: path.optional()
    .describe("A folder in fixtures/, or beside the suite. Its input/ becomes the workspace"),
  expectations: z.array(expectation).min(1, "must hold at least one expectation"),
});

export const MODES = ["create", "optimize", "no_skill"] as const;

export const suiteShape = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  skill: skillName.describe("The name of the skill under test"),
  mode: z.enum(MODES).describe("Test a new skill, a change to a skill, or the need for one"),
  reps: z.int().min(1).max(20).default(1).describe("How often each case is run"),
  cases: z.array(suiteCase).min(1, "must hold at least one case"),
}).meta({ title: "A compound evaluation suite" });

export type Suite = z.output<typeof suiteShape>;
export type Mode = Suite["mode"];
export type Case = z.output<typeof suiteCase>;
export type Expectation = z.output<typeof expectation>;

/** The content of `schemas/suite.json`, for editors. The rules across fields are beyond it. */
export function suiteSchema(): string {
  const schema = z.toJSONSchema(suiteShape, { io: "input", target: "draft-7" });
  return `${JSON.stringify(schema, null, 2)}\n`;
}
