import { posix, resolve } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { entryAt } from "../../../lib/base/files/entries.ts";
import { planProposal, propose, writesOf } from "../../../lib/skills/contribute/contribute.ts";
import { historyOf, recordContribution } from "../../../lib/skills/contribute/history.ts";
import { offerOf } from "../../../lib/skills/contribute/offer.ts";
import { Refusal } from "../../../lib/skills/contribute/refusal.ts";
import { skillPath } from "../../../lib/skills/skill/install.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { defineCommand, JSON_FLAG, required, type Values } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { notice, print, printJson, styled, warn } from "../../base/terminal.ts";

const FLAGS = {
  upstream: { value: "OWNER/REPO", help: "The GitHub repository to propose it to" },
  into: { value: "DIR", help: "Where it goes there (default: beside most of its skills)" },
  "dry-run": { help: "Only read, and show what would be written" },
  "allow-unprobed": { help: "Go ahead though its routing is not verified" },
  "allow-rejected": { help: "Go ahead though it was turned down before" },
  "allow-secrets": { help: "Go ahead though something in it looks like a secret" },
  ...JSON_FLAG,
} as const;

export default defineCommand({
  summary: "Propose a skill to another repository, in a pull request",
  args: ["NAME"],
  flags: FLAGS,
  examples: ["compound skill contribute tag-release --upstream OWNER/REPO --dry-run"],
  async run(flags, name): Promise<void> {
    try {
      await contribute(flags, name);
    } catch (error) {
      if (flags.json && error instanceof UserError) {
        const reason = error instanceof Refusal ? error.reason : "error";
        printJson({ ok: false, reason, message: error.message, next_step: error.nextStep });
      }
      throw error;
    }
  },
});

async function contribute(flags: Values<typeof FLAGS>, name: string): Promise<void> {
  const typed = upstreamIn(required("--upstream", flags.upstream, "Give it as OWNER/REPO"));
  const options = { into: folderIn(flags.into), allowRejected: flags["allow-rejected"] };
  using workspace = openWorkspace();
  const folder = skillNamed(workspace, name);
  const history = historyOf(workspace.store, folder);
  const allow = { unprobed: flags["allow-unprobed"], secrets: flags["allow-secrets"] };
  const offer = offerOf(folder, history, allow);
  for (const doubt of offer.doubts) warn(doubt);

  using proposal = await planProposal(offer, typed, options);
  const { title, body, destination, upstream: { full_name: upstream } } = proposal;
  const files = offer.files.map(({ path }) => `${destination}/${path}`);
  const result = { ok: true, skill: offer.skill, upstream, files, title, body };
  if (flags["dry-run"]) {
    const writes = writesOf(proposal);
    if (flags.json) return printJson({ ...result, dry_run: true, writes });
    print([styled("bold", title), "", body, ...files, ""].join("\n"));
    return writes.forEach((write) => print(`Would ${write}`));
  }

  const { url, branch } = await propose(proposal, (write) => notice(`WRITE: ${write}`));
  if (flags.json) printJson({ ...result, dry_run: false, branch, url });
  else print(url);
  const contribution = { skill: offer.skill, project: workspace.here.project, upstream };
  recordContribution(workspace.store, history, { ...contribution, branch, url });
}

/** A path is taken as it is. For a name, the user's skill beats the project's, as in the host. */
function skillNamed({ home, here }: Workspace, typed: string): string {
  const site = { home, root: here.root, skill: typed };
  const places = /^\.+$|[\\/]/.test(typed)
    ? [resolve(typed)]
    : [skillPath(site, "global"), skillPath(site, "project")];
  const folder = places.find(entryAt);
  if (folder) return folder;
  const cause = `There is no skill at ${places.join(" or ")}`;
  throw new Refusal("no_skill", cause, "Give the name of an installed skill, or a path to one");
}

function upstreamIn(typed: string): string {
  const name = typed.replace(/^(?:https:\/\/|git@)?github\.com[/:]/, "")
    .replace(/(?:\.git)?\/?$/, "");
  if (/^\w[\w-]*\/(?!\.+$)[\w.-]+$/.test(name)) return name;
  throw new UserError("--upstream does not name a repository", "Give it as OWNER/REPO");
}

function folderIn(typed: string | undefined): string | undefined {
  const folder = typed && posix.normalize(typed.replaceAll("\\", "/"));
  if (!folder || !/^(?:\/|:|\.\.(?:\/|$))|(?:^|\/)\.git(?:\/|$)/i.test(folder)) return folder;
  throw new UserError(`--into cannot be "${typed}"`, "Give a folder of the repository: skills");
}
