/** What the host makes of a skill's frontmatter. */

import { asText, type JsonObject } from "../base/json.ts";

/** The keys that the host acts on, and those of the Agent Skills format that it lets be. */
export const SKILL_KEYS: readonly string[] = [
  "name",
  "description",
  "when_to_use",
  "argument-hint",
  "arguments",
  "disable-model-invocation",
  "user-invocable",
  "allowed-tools",
  "disallowed-tools",
  "model",
  "effort",
  "context",
  "agent",
  "background",
  "hooks",
  "paths",
  "shell",
  "version",
  "license",
  "compatibility",
  "metadata",
];

/** The host passes over a SKILL.md of more bytes than this. */
export const LARGEST_SKILL_FILE = 1_000_000;

/** In a skill's body, the host puts the skill's folder in the place of this. */
export const SKILL_FOLDER_VARIABLE = "${CLAUDE_SKILL_DIR}";

/** The description that the host takes from the fields. Without one it shows the body's first line. */
export function descriptionIn({ description }: JsonObject): string | undefined {
  const isScalar = ["string", "number", "boolean"].includes(typeof description);
  return isScalar ? asText(String(description).trim()) : undefined;
}

/** Whether the model may choose the skill, as opposed to the person alone. */
export function modelMayChoose(fields: JsonObject): boolean {
  return !/^(?:true|yes|on|1)$/i.test(String(fields["disable-model-invocation"]).trim());
}

/** The words by which the model chooses a skill. */
export function routingText(fields: JsonObject): string {
  return [descriptionIn(fields), asText(fields.when_to_use)].filter(Boolean).join(" - ");
}
