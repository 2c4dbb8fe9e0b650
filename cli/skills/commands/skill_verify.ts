import { counted } from "../../../lib/base/text.ts";
import { verifyPackage } from "../../../lib/skills/skill/verify.ts";
import { defineCommand, JSON_FLAG, required } from "../../base/command.ts";
import { print, printJson, styled } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Compare a package with its manifest, byte for byte",
  flags: {
    candidate: { value: "DIR", help: "The package" },
    manifest: { value: "FILE", help: "The manifest that was written with it" },
    output: { value: "RECEIPT", help: "Where to write the result" },
    ...JSON_FLAG,
  },
  examples: ["compound skill verify --candidate out --manifest out.json --output receipt.json"],
  run(flags): number {
    const candidate = required("--candidate", flags.candidate, "Give the package's folder");
    const manifest = required("--manifest", flags.manifest, "Give the package's manifest");
    const output = required("--output", flags.output, "Name a file for the receipt");
    const receipt = verifyPackage(candidate, manifest, output);
    const { ok, files, differences } = receipt;
    if (flags.json) printJson(receipt);
    else if (ok) {
      print(`${candidate} matches its manifest: ${counted(files, "file")}. Receipt: ${output}`);
      print(styled("dim", "That binds bytes only. It is no signature, nor proof that it loads."));
    } else {
      for (const { fault, path } of differences) print(`${styled("red", fault.padEnd(8))} ${path}`);
      print(`${candidate} does not match its manifest. Receipt: ${output}`);
    }
    return ok ? 0 : 1;
  },
});
