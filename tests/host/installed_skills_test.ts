import assert from "node:assert/strict";
import { installedSkills, type ParsedSkills } from "../../lib/host/installed_skills.ts";
import { desk, writeFiles } from "../report/support.ts";

Deno.test("calls that share their parsing parse a skill once, and again when it changes", () => {
  using at = desk();
  const { launch } = at.sources;
  const parsed: ParsedSkills = new Map();
  const fieldsWith = (description: string) => {
    writeFiles(launch.host, { "skills/ship/SKILL.md": `---\ndescription: ${description}\n---\n` });
    return installedSkills(launch, {}, parsed)[0]!.fields;
  };

  assert.equal(fieldsWith("Ships"), fieldsWith("Ships"));
  assert.equal(fieldsWith("Sails").description, "Sails");
});
