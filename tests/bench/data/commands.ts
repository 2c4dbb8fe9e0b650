/** The commands of an agent at work, and the ways in which they fail. */

import type { Random } from "./random.ts";
import { code, file, log, name, noun, prose, verb } from "./text.ts";

type Make<Made> = (r: Random) => Made;

const COMMANDS: [weight: number, Make<string>][] = [
  [6, (r) => `git ${r.pick(["status", "status --short", "diff --stat", "branch -a", "push"])}`],
  [4, (r) => `git diff ${file(r)}`],
  [3, (r) => `git log --oneline -${1 + r.below(20)}`],
  [3, (r) => `git add ${file(r)} ${file(r)} && git status`],
  [4, (r) => `git commit -m "$(cat <<'EOF'\n${prose(r, r.size(300, 400))}\nEOF\n)"`],
  [5, (r) => `ls -la src/${noun(r)}`],
  [5, (r) => `grep -rn "${name(r)}" src/${noun(r)} | head -${10 + r.below(40)}`],
  [3, (r) => `find . -name '*${noun(r)}*' -not -path './node_modules/*' 2>/dev/null`],
  [3, (r) => `sed -n '${r.below(90)},${100 + r.below(200)}p' ${file(r)}`],
  [4, (r) => `npm run ${verb(r)}${r.pick(["", ` -- --${noun(r)}`, " 2>&1 | tail -20"])}`],
  [4, (r) => `pnpm vitest run ${file(r, "test.ts")}`],
  [4, (r) => `uv run pytest ${file(r, "py")} -k ${name(r)} -x 2>&1 | tail -30`],
  [3, (r) => `cd packages/${noun(r)} && cargo test ${name(r)}`],
  [2, (r) => `CI=1 make ${verb(r)} -j${1 + r.below(8)}`],
  [2, (r) => `gh pr view ${r.below(3000)} --json title,state | jq -r .state`],
  [2, (r) => `docker compose logs ${noun(r)} --tail ${r.below(200)}; echo "exit: $?"`],
  [2, (r) => `python3 -c "\nimport json\nprint(json.load(open('${name(r)}.json')))\n"`],
  [3, (r) => `cat > ${file(r)} <<'EOF'\n${code(r, r.size(600, 900))}\nEOF`],
  [1, (r) => `for f in src/${noun(r)}/*; do wc -l "$f"; done | sort -n`],
];

/** About half are pipelines or lists, and the mean length is near 140 characters. */
export function everydayCommand(r: Random): string {
  const before = r.weighted([
    [65, ""],
    [20, `cd /home/dev/code/${noun(r)}-service/packages/${noun(r)} && `],
    [15, `git diff --stat ${file(r)} && echo "--- ${name(r)} ---" && `],
  ]);
  return before + r.weighted(COMMANDS)(r);
}

export interface Failure {
  command: string;
  error: string;
  code?: number;
  /** The command that works. Without one, the code is at fault and an edit follows. */
  fix?: string;
}

/** Runners print much before and after the line that matters. */
const buried = (r: Random, line: string) =>
  [log(r, r.size(250, 1300)), line, log(r, r.size(150, 700))].join("\n");

const FAILURES: [weight: number, Make<Failure>][] = [
  [25, (r) => ({
    command: `pnpm vitest run ${file(r, "test.ts")}`,
    error: buried(r, ` FAIL  ${name(r)}\nAssertionError: expected ${r.below(99)} to be 0`),
  })],
  [20, (r) => ({
    command: `uv run pytest ${file(r, "py")} -x`,
    error: buried(r, `FAILED ${file(r, "py")}::test_${name(r)} - KeyError: '${noun(r)}'`),
  })],
  [15, (r) => ({
    command: "npx tsc --noEmit",
    error: buried(r, `${file(r, "ts")}(9,4): error TS2304: Cannot find name '${name(r)}'.`),
    code: 2,
  })],
  [12, (r) => ({
    command: `cd packages/${noun(r)} && cargo build 2>&1`,
    error: buried(r, `error[E0425]: cannot find value \`${name(r)}\` in this scope`),
    code: 101,
  })],
  [13, (r) => {
    const path = file(r);
    return { command: `cat ${path}`, error: `cat: ${path}: No such file or directory` };
  }],
  [4, (r) => {
    const path = file(r, "py");
    const error = "/bin/bash: line 1: python: command not found";
    return { command: `python ${path}`, error, code: 127, fix: `python3 ${path}` };
  }],
  [3, (r) => {
    const branch = name(r);
    const fix = `git push --set-upstream origin ${branch}`;
    const error = `fatal: The current branch ${branch} has no upstream branch.\n\n    ${fix}`;
    return { command: "git push", error, code: 128, fix };
  }],
  [8, (r) => {
    const [working, flag] = [`${noun(r)}ctl ${verb(r)}`, r.pick(["--all", "--json", "--quiet"])];
    const error = `error: unknown option '${flag}'`;
    return { command: `${working} ${flag}`, error, code: 2, fix: working };
  }],
];

/** Mostly failing tests and builds. About one in seven has a fix worth keeping. */
export function failure(r: Random): Failure {
  return r.weighted(FAILURES)(r);
}
