import { join } from "node:path";
import { unlessMissing } from "../../../lib/base/files/entries.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { type Files, writeFiles } from "../skill/support.ts";

export interface Reply {
  stdout?: unknown;
  stderr?: string;
  code?: number;
}

const listing = (filter: string) =>
  `pr list --repo acme/skills --state all --limit 100 ${filter} --json url,title,state,headRefName,files`;

const CALLS = {
  user: "api user",
  repository: "api repos/acme/skills",
  pulls: listing('--search "tag-release" in:title,body'),
  branch: listing("--head skill/tag-release"),
  sync: "api repos/tester/skills-1/merge-upstream --method POST --input -",
  fork: "api repos/acme/skills/forks --method POST --input -",
  pull: "api repos/acme/skills/pulls --method POST --input -",
};

export type Call = keyof typeof CALLS;

export const PULL_URL = "https://github.com/acme/skills/pull/7";

export const LOGGED_OUT: Reply = {
  code: 4,
  stderr: "To get started with GitHub CLI, please run:  gh auth login\n",
};

/** As `gh api` reports it. */
export function httpError(status: number, message: string): Reply {
  return { code: 1, stdout: { message }, stderr: `gh: ${message} (HTTP ${status})\n` };
}

/** A stand-in `gh`, for which `acme/skills` and its fork are bare repositories in the sandbox. */
export async function standInGitHub(box: Sandbox, files: Files) {
  const work = await box.repository("work");
  const [upstream, fork] = [join(box.root, "upstream.git"), join(box.root, "fork.git")];
  // The fork is made first, so it has fallen behind.
  await box.git("clone", "--bare", work, fork);
  writeFiles(work, files);
  await box.git("-C", work, "add", "--force", ".");
  await box.git("-C", work, "commit", "--allow-empty", "--message=Add skills");
  await box.git("clone", "--bare", "--config=uploadpack.allowFilter=true", work, upstream);

  const bin = writeFiles(join(box.root, "gh bin"), {
    gh: `#!/bin/sh
cd "\${0%/*}"
case "$*" in
${Object.entries(CALLS).map(([call, line]) => `  '${line}') call=${call} ;;`).join("\n")}
  *) echo "unknown command: $*" >&2; exit 1 ;;
esac
echo $call >>calls
cat >$call.in
cat $call.out
cat $call.err >&2
exit "$(cat $call.code)"
`,
  });
  const repository = (full_name: string, path: string, push: boolean) => (
    { full_name, clone_url: `file://${path}`, default_branch: "main", permissions: { push } }
  );
  const usual = {
    user: { stdout: { id: 12, login: "tester", name: null } },
    repository: { stdout: repository("acme/skills", upstream, false) },
    pulls: { stdout: [] },
    branch: { stdout: [] },
    sync: { stdout: { merge_type: "fast-forward" } },
    fork: { stdout: repository("tester/skills-1", fork, true) },
    pull: { stdout: { number: 7, html_url: PULL_URL } },
  };
  const read = (name: string) => unlessMissing(() => Deno.readTextFileSync(join(bin, name))) ?? "";

  /** Forgets the calls so far, and answers as usual but for `changes`. */
  function answer(changes: Partial<Record<Call, Reply>> = {}): void {
    const replies = Object.entries<Reply>({ ...usual, ...changes });
    for (const [call, { stdout = "", stderr = "", code = 0 }] of replies) {
      writeFiles(bin, {
        [`${call}.out`]: typeof stdout === "string" ? stdout : JSON.stringify(stdout),
        [`${call}.err`]: stderr,
        [`${call}.code`]: `${code}`,
        calls: "",
      });
    }
  }
  answer();
  return {
    upstream,
    fork,
    bin,
    repository: usual.repository.stdout,
    answer,
    calls: () => read("calls").split("\n").filter(Boolean),
    sent: (call: Call) => JSON.parse(read(`${call}.in`)),
  };
}
