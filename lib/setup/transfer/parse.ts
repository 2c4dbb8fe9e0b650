/** Reading an export. All of it is checked before any of it is used. */

import { UserError } from "../../base/errors.ts";
import { requireText } from "../../base/files/decode.ts";
import { asObject, asText, type JsonObject } from "../../base/json.ts";
import { shorten } from "../../base/text.ts";
import { draftLesson } from "../../learn/lessons/draft.ts";
import { type Rule, unknownParts } from "../../learn/lessons/lesson.ts";
import { unpackRule } from "../../learn/lessons/packed_rule.ts";
import { cleanValue, type ExportRecord, HEADER, RECORD, SOURCE_NAMES } from "./records.ts";

const EXPORT_AGAIN = "Correct or delete that line, or run `compound export` again";

/** A record that only a newer version understands. */
export interface UnknownRecord {
  id: string;
  reason: string;
}

/** The records of an export, and those that were left out. A fault names `name` and the line. */
export function parseExport(
  name: string,
  bytes: Uint8Array,
): { records: ExportRecord[]; unknown: UnknownRecord[] } {
  const atLine = (line: number, { message, nextStep }: UserError): UserError =>
    new UserError(`${name}:${line}: ${message}`, `${nextStep}. Nothing was imported`);
  const lines = requireText(bytes, name).split("\n");
  const first = lines.findIndex((line) => line.trim() !== "");
  if (first < 0) throw new UserError(`${name} is empty`, "Give a file from `compound export`");
  const unknown: UnknownRecord[] = [];
  const records = lines.flatMap((line, index) => {
    try {
      if (line.trim() === "") return [];
      const object = objectOn(line.trim());
      // Exports that were joined have a header each.
      if (index === first || object.type === HEADER.type) {
        requireHeader(object);
        return [];
      }
      const record = object.type === "lesson"
        ? { ...object, ...unpackRule(asObject(object.triggers)) }
        : object;
      const parts = unknownPartsOf(record);
      if (parts.length === 0) return recordOf(record);
      const id = shorten(asText(object.id) ?? `line ${index + 1}`, 64);
      unknown.push({
        id,
        reason: shorten(`This version does not know ${parts.join(" or ")}`, 400),
      });
      return [];
    } catch (error) {
      throw error instanceof UserError ? atLine(index + 1, error) : error;
    }
  });
  return { records, unknown };
}

/** Without one of its triggers or conditions a lesson would be another lesson, so it is left out whole. */
function unknownPartsOf(
  { type, triggers, conditions, mode, source, proposal }: JsonObject,
): string[] {
  if (type === "lesson") {
    return unknownParts(
      { triggers: asObject(triggers), conditions: asObject(conditions), mode } as Rule,
    );
  }
  const isKnown = typeof type !== "string" ||
    RECORD.options.some(({ shape }) => shape.type.value === type);
  if (!isKnown) return [`records of the type "${type}"`];
  const name = asText(source ?? asObject(proposal).source);
  return name === undefined || SOURCE_NAMES.includes(name) ? [] : [`the source "${name}"`];
}

function objectOn(line: string): JsonObject {
  try {
    return asObject(JSON.parse(line, cleanValue));
  } catch {
    throw new UserError("This line is not a whole JSON record", EXPORT_AGAIN);
  }
}

function requireHeader({ format, version }: JsonObject): void {
  if (format !== HEADER.format || typeof version !== "number") {
    throw new UserError(
      "This is not the header of an export",
      "Give a file from `compound export`",
    );
  }
  if (version === HEADER.version) return;
  throw new UserError(
    `The export has format version ${version}, and this compound reads version ${HEADER.version}`,
    "Run `compound update`",
  );
}

function recordOf(object: JsonObject): ExportRecord {
  const { data, error } = RECORD.safeParse(object);
  if (error) {
    const { path, message } = error.issues[0]!;
    throw new UserError(`${path.join(".")}: ${message}`, EXPORT_AGAIN);
  }
  if (data.type !== "lesson") return data;
  const request = { ...data, project: data.project ?? "", why: data.why ?? undefined };
  const { text, why = null, triggers, conditions, mode } = draftLesson(request);
  return { ...data, text, why, triggers, conditions, mode };
}
