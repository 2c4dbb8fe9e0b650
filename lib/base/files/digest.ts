import { createHash } from "node:crypto";
import { isObject } from "../json.ts";

/** The SHA-256 of some content, in hexadecimal. */
export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A digest as suites, runs and packages write it: `sha256:` and 64 hexadecimal digits. */
export function sha256(content: string | Uint8Array): string {
  return `sha256:${digest(content)}`;
}

/** The same for two JSON values exactly when they are deeply equal. */
export function digestOfJson(value: unknown): string {
  return sha256(JSON.stringify(value, (_key, inner: unknown) => {
    if (!isObject(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => a < b ? -1 : 1));
  }));
}
