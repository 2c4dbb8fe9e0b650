import { basename, join } from "node:path";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { splitFrontmatter } from "../../../lib/host/frontmatter.ts";
import { inCheckout } from "../../support/checkout.ts";

function entriesOf(...folders: string[]): string[] {
  return folders.map((folder) => inCheckout(folder))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}

const fieldsOf = (file: string) => splitFrontmatter(Deno.readTextFileSync(file)).fields;

export const SKILLS = entriesOf("skills", "extras/skills")
  .map((folder) => ({
    folder,
    name: basename(folder),
    fields: fieldsOf(join(folder, "SKILL.md")),
  }));

export const AGENTS = entriesOf("agents", "extras/agents")
  .map((file) => ({ file, name: basename(file, ".md"), fields: fieldsOf(file) }));
