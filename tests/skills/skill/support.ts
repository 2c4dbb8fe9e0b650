import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { entriesIn } from "../../../lib/base/files/listing.ts";
import { type Pin, savePin } from "../../../lib/skills/eval/pin.ts";
import { prepareProbe } from "../../../lib/skills/eval/probe.ts";

export type Files = Record<string, string | Uint8Array>;

export const DESCRIPTION = "Use when asked to cut a version.";
export const MUST_FIRE = ["Cut a version today.", "Please cut a version.", "Cut a version, fast."];
export const MUST_NOT = ["Explain this diff.", "List the branches.", "Why is CI red?"];

export function skillText(description = DESCRIPTION, body = "Tag it.", more = ""): string {
  return `---\nname: tag-release\ndescription: ${description}\n${more}---\n\n${body}\n`;
}

export function suiteText(mustFire = MUST_FIRE, mustNot = MUST_NOT): string {
  const cases = [...mustFire, ...mustNot].map((prompt, index) => ({
    id: `case-${index}`,
    source: "synthetic",
    plane: "routing",
    category: "core",
    critical: true,
    prompt,
    expectations: [
      { kind: "selected_skill", value: mustFire.includes(prompt) ? "tag-release" : null },
    ],
  }));
  return JSON.stringify({ version: 1, skill: "tag-release", mode: "create", cases });
}

/** A file that starts with `#!` is made executable. */
export function writeFiles(folder: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isText = typeof content === "string";
    Deno.writeFileSync(join(folder, path), isText ? new TextEncoder().encode(content) : content, {
      mode: isText && content.startsWith("#!") ? 0o755 : 0o644,
    });
  }
  return folder;
}

/** Writes a sound skill with routing cases in `parent`, and gives its folder. */
export function writeSkill(parent: string, files: Files = {}): string {
  const standard = { "SKILL.md": skillText(), "evals/suite.json": suiteText() };
  return writeFiles(join(parent, "tag-release"), { ...standard, ...files });
}

/** Saves the pin that a probe of the skill's present words would leave. */
export function pinAs(folder: string, status: Pin["status"]): boolean {
  const { words, cases } = prepareProbe(folder);
  const [won, draws] = { verified: [3, 3], partial: [2, 3], unmeasured: [0, 0] }[status];
  return savePin(folder, {
    version: 1,
    status,
    date: "2026-01-05",
    host_version: "2.1.358",
    model: "scripted",
    ...words,
    cases: cases.map(({ id }) => ({ id, won: won!, draws: draws! })),
  });
}

/** Lets a folder that holds read-only packages be changed and removed. */
export function unlock(root: string): void {
  for (const { path, kind } of entriesIn(root)) {
    if (kind === "directory") Deno.chmodSync(join(root, path), 0o755);
  }
}

export function scratch(): Disposable & { path: string } {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "compound-" }));
  return {
    path,
    [Symbol.dispose]() {
      unlock(path);
      Deno.removeSync(path, { recursive: true });
    },
  };
}

export function assertRefused(action: () => unknown, cause: RegExp): void {
  assert.throws(action, (error) => {
    assert(error instanceof UserError, String(error));
    assert.match(error.message, cause);
    return true;
  });
}
