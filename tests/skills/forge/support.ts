import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import type { Launch } from "../../../lib/host/session_files.ts";
import { finishForge } from "../../../lib/skills/forge/finish.ts";
import { type Forge, STALE_MS } from "../../../lib/skills/forge/forge.ts";
import type { FinishOptions } from "../../../lib/skills/forge/passed_draft.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { type NewForge, startForge } from "../../../lib/skills/forge/start.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export function write(path: string, text: string | Uint8Array) {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeFileSync(path, typeof text === "string" ? new TextEncoder().encode(text) : text);
  return path;
}

export const read = (...parts: string[]) => Deno.readTextFileSync(join(...parts));

export function skillText(name: string, body = "Run the steps.") {
  return `---\nname: ${name}\ndescription: Use when a release must be tagged.\n---\n\n${body}\n`;
}

export function writeSkill(folder: string, name: string, body?: string) {
  return dirname(write(join(folder, "SKILL.md"), skillText(name, body)));
}

export function start(workspace: Workspace, name = "tag", more: Partial<NewForge> = {}): Forge {
  return startForge(workspace, {
    name,
    steps: 6,
    summary: "Tag a release",
    trigger: "the tag is wrong again",
    triggerKind: "user-prompt",
    from: null,
    session: "forging",
    cwd: workspace.here.root,
    ...more,
  }).forge;
}

/** Starts a forge, and writes its draft. */
export function drafted(workspace: Workspace, name = "tag", body?: string): Forge {
  const forge = start(workspace, name);
  writeSkill(draftOf(forge), name, body);
  return forge;
}

export function finish(workspace: Workspace, forge: Forge, wishes: Partial<FinishOptions> = {}) {
  const none = { skillDir: undefined, scope: undefined, report: undefined, force: false };
  return finishForge(workspace, forge, "Clean", { ...none, ...wishes });
}

export function makeIdle({ store }: Workspace, { id }: Forge, ms = STALE_MS + 1000) {
  store.run("UPDATE forges SET updated = ? WHERE id = ?", Date.now() - ms, id);
}

export function launchIn({ host, home, project }: Sandbox): Launch {
  return { host, user: home, directory: project, root: project, project, env: {} };
}

export function kinds({ store }: Workspace): string[] {
  return store.all<{ kind: string }>("SELECT kind FROM ledger ORDER BY id").map((row) => row.kind);
}

/** Asserts a refusal, by its cause and next step together. */
export function refused(work: () => unknown, words: RegExp, exitCode = 2) {
  assert.throws(work, (error) => {
    assert(error instanceof UserError, String(error));
    assert.match(`${error.message}. ${error.nextStep}`, words);
    assert.equal(error.exitCode, exitCode);
    return true;
  });
}
