import assert from "node:assert/strict";
import { defineCommand } from "../../cli/base/command.ts";

async function read(...argv: string[]): Promise<unknown> {
  let given: unknown;
  await defineCommand({
    summary: "",
    args: ["[WORD...]"],
    flags: { all: { help: "" }, tag: { help: "", value: "TAG", repeatable: true } },
    examples: [""],
    run: (flags, ...args) => void (given = { ...flags, args }),
  }).execute("compound", argv);
  return given;
}

Deno.test("a value follows its flag or an equals sign, and a switch takes none", async () => {
  assert.deepEqual(await read("--tag", "-x", "--all", "word", "--tag=a=b\nc"), {
    all: true,
    tag: ["-x", "a=b\nc"],
    args: ["word"],
  });
  await assert.rejects(read("--all=yes"), /--all takes no value/);
  await assert.rejects(read("--tag"), /--tag needs a value/);
  await assert.rejects(read("-all"), /Unknown flag "-all"/);
});

Deno.test("a dash, a negative number and all that follows two dashes are arguments", async () => {
  assert.deepEqual(await read("-", "-5", "--", "--all", "--"), {
    all: false,
    tag: [],
    args: ["-", "-5", "--all", "--"],
  });
});
