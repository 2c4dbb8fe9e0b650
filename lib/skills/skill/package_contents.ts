/** Which of a skill's files ship to a host, and what is added to them. */

import { UserError } from "../../base/errors.ts";
import { decodeText } from "../../base/files/decode.ts";
import { textFile } from "../../base/files/tree.ts";
import { asObject, asText } from "../../base/json.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { descriptionIn } from "../../host/skill_fields.ts";
import { skillPlugin } from "../../host/skill_plugin.ts";
import { linkedPaths } from "./check_links.ts";
import { leftOutOf, SKILL_FILE, type SkillTree, textOf } from "./tree.ts";

export const PACKAGE_HOSTS = ["claude", "codex", "plugin"] as const;
export type PackageHost = typeof PACKAGE_HOSTS[number];

const FOR_ALL = /^(?:(?:SKILL\.md|VERSION|LICEN[CS]E(?:\.md|\.txt)?)$|references\/|scripts\/)/;
const ALSO: Partial<Record<PackageHost, RegExp>> = { codex: /^agents\//, plugin: /^README\.md$/ };
/** Hidden files, such as `.env`, stay behind with the tests. */
const BEHIND = /\/(?:\.|(?:tests?|__tests__|fixtures|testdata|evals|node_modules)\/)/;
const TEST_NAME = /^scripts\/(?:.*\/)?(?:test_[^/]*|conftest\.py|[^/]*[._](?:test|spec)\.\w+)$/;

/** Refuses a skill whose instructions link to something that would be left out. */
export function contentsOf(
  name: string,
  tree: SkillTree,
  host: PackageHost,
): { files: SkillTree; leftOut: string[] } {
  const instructions = textOf(tree, SKILL_FILE) ?? "";
  // A script that the instructions name is a tool, even if it is called test_connection.py.
  const isTest = (path: string): boolean => TEST_NAME.test(path) && !instructions.includes(path);
  const shipped = tree.filter(({ path }) =>
    (FOR_ALL.test(path) || ALSO[host]?.test(path)) && !BEHIND.test(path) && !isTest(path)
  );
  requireLinkedFiles(shipped);
  return {
    files: host === "plugin" ? asPlugin(name, shipped) : shipped,
    leftOut: leftOutOf(tree, shipped),
  };
}

function requireLinkedFiles(shipped: SkillTree): void {
  for (const { path: file, bytes } of shipped) {
    const lost = linkedPaths(file, decodeText(bytes)).find(({ target }) =>
      target !== "." && !shipped.some(({ path }) => `${path}/`.startsWith(`${target}/`))
    );
    if (!lost) continue;
    throw new UserError(
      `${file} links to ${lost.link}, which a package does not hold`,
      "Move it into references/ or scripts/, and correct the link",
    );
  }
}

function asPlugin(name: string, shipped: SkillTree): SkillTree {
  const { fields } = splitFrontmatter(textOf(shipped, SKILL_FILE) ?? "");
  const metadata = asObject(fields.metadata);
  const { folder, added } = skillPlugin({
    name,
    description: descriptionIn(fields) ?? "",
    version: asText(textOf(shipped, "VERSION")?.trim()) ??
      asText(fields.version ?? metadata.version),
    author: asText(metadata.author),
    license: asText(fields.license),
  });
  return [
    ...Object.entries(added).map(([path, text]) => textFile(path, text)),
    // The host's directory of plugins looks for a licence at the top.
    ...shipped.filter(({ path }) => path.startsWith("LICEN")),
    ...shipped.map((file) => ({ ...file, path: `${folder}/${file.path}` })),
  ];
}
