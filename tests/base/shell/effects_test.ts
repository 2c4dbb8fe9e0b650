import assert from "node:assert/strict";
import {
  destroys,
  editsFile,
  onlyInspects,
  runsInlineScript,
} from "../../../lib/base/shell/effects.ts";
import { parseCommand } from "../../../lib/base/shell/parse.ts";
import type { Part } from "../../../lib/base/shell/part.ts";

function assertTellsApart(holds: (part: Part) => boolean, yes: string[], no: string[]): void {
  assert.deepEqual([...yes, ...no].filter((command) => holds(parseCommand(command)[0]!)), yes);
}

Deno.test("looking is told from acting", () => {
  assertTellsApart(
    onlyInspects,
    [
      "ls 2>/dev/null",
      "sed -n 1p a",
      "git branch -a",
      "git stash list",
      "gh run view 1",
      "x --help",
    ],
    ["echo a > b", "sed -i s/a/b/ c", "find . -delete", "git branch new", "npm run list", "x"],
  );
});

Deno.test("an edit through the shell is told from a log being kept", () => {
  assertTellsApart(
    editsFile,
    ["sed -i.bak s/a/b/ c", "perl -pi -e s/a/b/ c", "cat > a <<E\nx\nE", "patch -p1"],
    ["sed s/a/b/ c", "make > log", "echo a > /dev/null"],
  );
});

Deno.test("throwing things away is told from speaking of it", () => {
  assertTellsApart(
    destroys,
    [
      "rm a",
      "git reset --hard",
      "rails db:drop",
      "docker compose down -v",
      "npx prisma migrate reset",
    ],
    ["grep reset a", "git commit -m reset", "npm run reset-password-test", "make"],
  );
});

Deno.test("an inline script is told from a file that is run", () => {
  assertTellsApart(
    runsInlineScript,
    ["python3 -c 'print(1)'", "node -e 1", "python3 - <<E\nx\nE", "ruby <<E\nx\nE"],
    ["python3 a.py", "python3 a.py -c conf", "grep -e a b"],
  );
});
