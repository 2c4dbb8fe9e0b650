import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeText, requireText } from "../../../lib/base/files/decode.ts";
import { checkPrivacy } from "../../../lib/skills/skill/check_privacy.ts";

const SAVED = "\uFEFFcafé\r\n\uFFFD\r";

Deno.test("text reads the same in UTF-8 and in UTF-16 of either byte order", () => {
  const utf16 = (): Buffer => Buffer.from(SAVED, "utf16le");
  for (const bytes of [Buffer.from(SAVED), utf16(), utf16().swap16()]) {
    assert.equal(requireText(bytes, "a.md"), "café\n\uFFFD\n");
  }
});

Deno.test("a bad byte is refused by line where text is parsed, and passed over in a search", () => {
  const bytes = Buffer.from("one\ncafé two", "latin1");
  assert.throws(() => requireText(bytes, "a.md"), /a\.md is not valid UTF-8 at line 2/);
  assert.equal(decodeText(bytes), "one\ncaf\uFFFD two");
});

Deno.test("a byte that is not text does not hide a skill's secret", () => {
  for (const odd of ["café", "\0"]) {
    const bytes = Buffer.from(`${odd}\nexport GITHUB_TOKEN=ghp_${"a1B2".repeat(9)}\n`, "latin1");
    const findings = checkPrivacy({ path: "references/notes.md", bytes, executable: false });
    assert.deepEqual(findings.map(({ rule, line }) => [rule, line]), [["secret", 2]]);
  }
});
