/** Turning the bytes of a file into text, as an editor or a shell may have saved it. */

import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "../errors.ts";

/** For text that is only searched. A bad byte becomes U+FFFD, and every line ends in LF. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

/** For text that is parsed or rewritten. A bad byte is refused, with `name` and the line. */
export function requireText(bytes: Uint8Array, name: string): string {
  const line = undecodableLine(bytes);
  if (!line) return decodeText(bytes);
  const cause = `${name} is not valid UTF-8 at line ${line}`;
  throw new UserError(cause, "Save it as UTF-8, and try again");
}

/** The first line that is not text, counting from 1. Zero if there is none. */
export function undecodableLine(bytes: Uint8Array): number {
  // In a file that is valid, U+FFFD is a character like any other.
  const bad = isUtf8(bytes) || getBOMEncoding(bytes)?.startsWith("utf-16") ? /\0/ : /[\0\uFFFD]/;
  return decodeText(bytes).split("\n").findIndex((line) => bad.test(line)) + 1;
}
