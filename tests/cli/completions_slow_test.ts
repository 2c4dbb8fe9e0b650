import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../cli/commands.ts";
import { outputOf } from "../support/process.ts";
import { sandbox } from "../support/sandbox.ts";

/** For each shell, a program that loads the script $1 and completes each later argument. */
const DRIVERS = {
  bash: String.raw`source "$1"; shift
for line; do
  read -ra COMP_WORDS <<< "$(sed 's/=/ = /' <<< "$line")"
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$(($(printf '%s\n' "@{COMP_WORDS[@]}" | wc -l) - 1))
  _compound
  (IFS='|'; echo "@{COMPREPLY[*]}")
done`.replaceAll("@{", "${"),

  // zsh completes only in its line editor, so this types into one and notes what is offered.
  zsh: String.raw`zmodload zsh/zpty
print -r -- 'autoload -U compinit; compinit -u -D; source '@{(q)1}'
compadd() {
  [[ -n @{@[(r)-[OAD]]} ]] || { local -a hits; builtin compadd -O hits "$@"; found+=($hits) }
  builtin compadd "$@"
}
offer() { found=(); zle list-choices; print -r -- @{(j:|:)found} >> offered; BUFFER= }
zle -N offer; bindkey "^I" offer; LISTMAX=1000' > .zshrc
shift
zpty editor ZDOTDIR=. TERM=xterm zsh -d -i
for line; do zpty -wn editor "$line"$'\t'; done
zpty -w editor exit
zpty -r editor > /dev/null
cat offered`.replaceAll("@{", "${"),

  fish: String.raw`source $argv[1]
for line in $argv[2..]
  echo (complete -C $line | string replace -r '\t.*' '' | string replace -r '^--.*=' '' | string join '|')
end`,
};

const HEADS = [...new Set(Object.keys(COMMANDS).map((name) => name.split(" ")[0]!))];

const EXPECTED: Record<string, string[]> = {
  "compound ": HEADS,
  "compound lesson s": ["share", "show"],
  "compound report ": ["context", "forges", "gates", "lessons", "skills", "themes", "usage"],
  "compound doctor --": ["--claude-dir", "--help", "--json"],
  "compound lesson add text --tier ": ["guard", "note", "reminder"],
  "compound lesson add --tier=g": ["guard"],
  "compound lesson add --command ": [],
  "compound learn --transcripts my": ["my folder"],
  "compound import my": ["my folder", "my.jsonl"],
  "compound config set lessons.b": ["lessons.budget"],
  "compound completions ": ["bash", "fish", "zsh"],
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  const program = ["/bin", "/usr/bin"].map((folder) => join(folder, shell)).find(existsSync);
  Deno.test(`${shell} completes commands, flags and values`, { ignore: !program }, async () => {
    await using box = await sandbox();
    Deno.mkdirSync(join(box.project, "my folder"));
    Deno.writeTextFileSync(join(box.project, "my.jsonl"), "");
    const [script, main] = [join(box.root, "script"), join(box.root, "driver")];
    Deno.writeTextFileSync(script, outputOf(await box.compound("completions", shell), shell));
    Deno.writeTextFileSync(main, driver);

    const ended = await box.run(program!, [main, script, ...Object.keys(EXPECTED)], {
      signal: AbortSignal.timeout(60_000),
    });

    const offered = outputOf(ended, shell).split("\n").slice(0, -1).map((line) =>
      [...new Set(line.replace(/[\\/]/g, "").split("|").filter(Boolean))].sort()
    );
    assert.deepEqual(offered, Object.values(EXPECTED).map((words) => words.toSorted()));
    assert.equal(ended.stderr, "");
  });
}

Deno.test("an unknown shell is refused with the known ones", async () => {
  await using box = await sandbox();

  const { code, stderr } = await box.compound("completions", "tcsh");

  assert.deepEqual([code, /Use one of: bash, zsh, fish/.test(stderr)], [2, true]);
});
