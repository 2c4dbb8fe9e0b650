import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MAX_COMMAND_LENGTH } from "../../../lib/base/limits.ts";
import { condenseCommand } from "../../../lib/base/shell/condense.ts";
import { parseCommand } from "../../../lib/base/shell/parse.ts";
import { hasArgument, keyOf, wrappersOf } from "../../../lib/base/shell/part.ts";
import { seeded } from "../../support/property.ts";

function keysOf(command: string): string[] {
  return parseCommand(command).map(keyOf);
}

const KEYS: [command: string, keys: string[]][] = [
  ["cd web && npm run build || make; ls | wc -l", ["cd", "npm run build", "make", "ls", "wc"]],
  ["echo 'npm test' \"make\" # git push", ["echo"]],
  ["cat <<'END'\nnpm test\nEND", ["cat"]],
  ['echo "$(git rev-parse HEAD)" `date`', ["git rev-parse", "date", "echo"]],
  ["for f in *; do if test -f $f; then gzip $f; fi; done", ["test", "gzip"]],
  ["A=1 env B=2 timeout -k 1 60 uv run --with x pytest tests > log 2>&1", ["pytest"]],
  ["bash -lc 'cd web && pnpm test'", ["cd", "pnpm test"]],
  ["/usr/bin/git -C web -c a=b stash pop", ["git stash pop"]],
  ["pnpm --filter web run test:e2e", ["pnpm run test:e2e"]],
  ["docker compose -f a.yml up -d", ["docker compose up"]],
  ["make -j test; make -j 4 V=1 test", ["make test", "make test"]],
  ["gh pr view 12", ["gh pr view"]],
  ["shopctl 4f2a91c; shopctl --env prod", ["shopctl", "shopctl"]],
  ["command -v node", ["command"]],
  ["A=1", []],
];

for (const [command, keys] of KEYS) {
  Deno.test(`${JSON.stringify(command)} runs ${keys.join(", ") || "nothing"}`, () => {
    assert.deepEqual(keysOf(command), keys);
  });
}

Deno.test("a part knows what would hide its failure", () => {
  const hiders = parseCommand("a | b; c || d; e && f").map((part) => part.hiddenBy);

  assert.deepEqual(hiders, ["pipe", "sequence", "fallback", "sequence", undefined, undefined]);
});

Deno.test("a part knows whether its errors are thrown away", () => {
  const parts = parseCommand("a 2>/dev/null; b >/dev/null 2>&1; c &>log; d 2>&1; e >log");

  assert.deepEqual(parts.map((part) => part.dropsErrors), [true, true, true, false, false]);
});

Deno.test("a part keeps its variables, and the wrappers that make a difference", () => {
  const [part] = parseCommand("A=1 env B='x y' nice uv run --extra dev pytest");

  assert.deepEqual(part?.variables, ["A=1", "B='x y'"]);
  assert.deepEqual(wrappersOf(part!), ["uv run --extra dev"]);
});

Deno.test("a flag is found in a cluster and in front of its value, but not in a longer flag", () => {
  const wanted = ["-r", "-fr", "--out", "--o", "-x"];

  const found = wanted.filter((flag) => hasArgument(["-rf", "--out=x"], flag));
  assert.deepEqual(found, ["-r", "-fr", "--out"]);
});

Deno.test("a command past the limit has no parts", () => {
  assert.deepEqual(keysOf(`echo ${"x".repeat(MAX_COMMAND_LENGTH)}`), []);
});

Deno.test("deep nesting does not hide the commands in front of it", () => {
  for (const opener of ["$(", "( ", "{ ", "if ", "env "]) {
    assert.equal(keysOf(`make; ${opener.repeat(20_000)}`)[0], "make");
  }
});

Deno.test("a long command is condensed to the same programs", () => {
  const bulk = "word ".repeat(500);
  const command = `cat > a <<'END'\n${bulk}\nEND\ngit commit -m "${bulk}" && git push`;

  assert(condenseCommand(command).length < 100);
  assert.deepEqual(keysOf(condenseCommand(command)), ["cat", "git commit", "git push"]);
});

Deno.test("any text parses into parts whose programs are among their words", async () => {
  const pieces = "a|env |bash -c |npx |'|\"|`|$(|(|)|{ |}|;|&&|<<E\n|\n| |\\|2>|A=|if |#|${".split(
    "|",
  );
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces, "|"), maxLength: 40, size: "max" }),
    fc.string({ unit: "binary" }),
  );

  await fc.assert(
    fc.property(
      text,
      (command) =>
        parseCommand(command).every(({ words, typed, starts }) =>
          words.length === typed.length && starts.every((start) => start < words.length)
        ),
    ),
    seeded(2000),
  );
});
