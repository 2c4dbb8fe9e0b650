/** Reading an export. All of it is checked before any of it is used. */

import { UserError } from "../../base/errors.ts";
import { requireText } from "../../base/files/decode.ts";
import { asObject, type JsonObject } from "../../base/json.ts";
import { draftLesson } from "../../learn/lessons/draft.ts";
import { cleanValue, type ExportRecord, HEADER, RECORD } from "./records.ts";

const EXPORT_AGAIN = "Correct or delete that line, or run `compound export` again";

/** The records of an export. A fault names `name` and the line. */
export function parseExport(name: string, bytes: Uint8Array): ExportRecord[] {
  const atLine = (line: number, { message, nextStep }: UserError): UserError =>
    new UserError(`${name}:${line}: ${message}`, `${nextStep}. Nothing was imported`);
  const lines = requireText(bytes, name).split("\n");
  const first = lines.findIndex((line) => line.trim() !== "");
  if (first < 0) throw new UserError(`${name} is empty`, "Give a file from `compound export`");
  return lines.flatMap((line, index) => {
    try {
      if (line.trim() === "") return [];
      const object = objectOn(line.trim());
      // Exports that were joined have a header each.
      if (index !== first && object.type !== HEADER.type) return recordOf(object);
      requireHeader(object);
      return [];
    } catch (error) {
      throw error instanceof UserError ? atLine(index + 1, error) : error;
    }
  });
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
  const { text, why = null, triggers } = draftLesson(request);
  return { ...data, text, why, triggers };
}
