import assert from "node:assert/strict";
import { lessonsIn, mcp, type Step } from "./story.ts";

function powershell(command: string, error?: string): Step {
  return mcp("PowerShell", { command }, error && `Exit code 1\n${error}`);
}

Deno.test("a recovery is mined from the PowerShell tool's calls, in that shell's own words", () => {
  const stories: [Step[], RegExp][] = [
    [[
      powershell("yarn build", 'error Command "build" not found.'),
      powershell("yarn build:web"),
    ], /Use `yarn build:web`/],
    [[
      powershell(
        "python3 .\\tools\\gen.py",
        "python3: The term 'python3' is not recognized as a name of a cmdlet, function, script file, or executable program.\r\n" +
          "Check the spelling of the name, or if a path was included, verify that the path is correct and try again.",
      ),
      powershell("py .\\tools\\gen.py"),
    ], /`python3` fails with "command not found"\. Use `py` /],
  ];
  for (const [steps, lesson] of stories) assert.match(lessonsIn(...steps).join(), lesson);
});
