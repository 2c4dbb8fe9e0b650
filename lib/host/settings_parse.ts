/** Reading the host's settings as strictly as the host, which ignores all of a file with a fault. */

import { type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { z } from "zod";
import { UserError } from "../base/errors.ts";
import { isBlank } from "../base/files/json_text.ts";
import { WIRING } from "./wiring.ts";

const handler = z.discriminatedUnion("type", [
  z.object({ type: z.literal("command"), command: z.string() }),
  z.object({ type: z.literal("http"), url: z.string() }),
  z.object({ type: z.literal(["prompt", "agent"]), prompt: z.string() }),
  z.object({ type: z.literal("mcp_tool") }),
]).and(z.object({ timeout: z.number().positive().optional() }));

const groups = z.array(z.object({ matcher: z.string().optional(), hooks: z.array(handler) }));
const list = z.array(z.unknown());

/** The common keys whose wrong type was seen to void the file, and the lists that we add to. */
const shape = z.object({
  model: z.string(),
  outputStyle: z.string(),
  apiKeyHelper: z.string(),
  cleanupPeriodDays: z.number(),
  alwaysThinkingEnabled: z.boolean(),
  disableAllHooks: z.boolean(),
  includeCoAuthoredBy: z.boolean(),
  env: z.object({}),
  enabledPlugins: z.object({}),
  permissions: z.object({ allow: list, ask: list, deny: list, defaultMode: z.string() }).partial(),
  statusLine: z.object({ type: z.string(), command: z.string() }),
  hooks: z.object({
    ...Object.fromEntries(WIRING.map(({ event }) => [event, list.nullish()])),
    // A malformed hook on any other event is only skipped.
    PreToolUse: groups.nullish(),
    PermissionRequest: groups.nullish(),
  }).nullable(),
}).partial();

/** Any other mode voids the file. A later host may know more, so that is no ground to refuse. */
const KNOWN_MODES = [
  "acceptEdits",
  "auto",
  "bypassPermissions",
  "default",
  "dontAsk",
  "manual",
  "plan",
];

/** What may keep the hooks in an acceptable file from running. */
export interface SettingsObstacles {
  /** The person has switched all hooks off. */
  hooksDisabled: boolean;
  /** A default permission mode that the host is not known to accept. */
  unknownMode?: string;
}

/** The value of a settings file, whatever its shape. Bad JSON is refused by line and column. */
export function parseSettings(text: string, path: string): unknown {
  if (isBlank(text)) return {};
  const json = text.replace(/^\ufeff/, "");
  try {
    return JSON.parse(json);
  } catch {
    throw refusal(path, syntaxFault(json));
  }
}

/** Refuses settings that the host would ignore, and says whether it will run their hooks. */
export function checkSettings(text: string, path: string): SettingsObstacles {
  const { data, error } = shape.safeParse(parseSettings(text, path));
  if (data) {
    const mode = data.permissions?.defaultMode ?? "default";
    const unknownMode = KNOWN_MODES.includes(mode) ? undefined : mode;
    return { hooksDisabled: data.disableAllHooks === true, unknownMode };
  }
  const faults = error.issues.map(({ path, message }) => {
    const place = z.core.toDotPath(path) || "the top level";
    return `at ${place}: ${message.replace(/^Invalid input: /, "")}`;
  });
  throw refusal(path, [...new Set(faults)].join("; "));
}

function syntaxFault(json: string): string {
  const errors: ParseError[] = [];
  parseTree(json, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return "as JSON";
  const before = json.slice(0, first.offset);
  if (/,\s*$/.test(before) && /^[\]}]/.test(json.slice(first.offset))) {
    return `${placeOf(json, before.lastIndexOf(","))}: a trailing comma`;
  }
  const code = printParseErrorCode(first.error);
  const cause = code === "InvalidCommentToken"
    ? "a comment"
    : first.offset >= json.length
    ? "the file ends too soon"
    : code.replace(/\B(?=[A-Z])/g, " ").toLowerCase();
  return `${placeOf(json, first.offset)}: ${cause}`;
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `at line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

function refusal(path: string, fault: string): UserError {
  return new UserError(`${path} is not valid ${fault}`, "Correct the file, and try again");
}
