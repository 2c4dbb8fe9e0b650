/** Lessons about shells, pipes, and the ways in which BSD and GNU programs differ. */

import { fails, type Story, works } from "../story.ts";

export const SHELLS: Story[] = [
  {
    name: "BSD sed wants a suffix",
    calls: [
      fails(
        "sed -i 's/old/new/' src/app.ts",
        'sed: 1: "src/app.ts": unterminated substitute in regular expression',
      ),
      works("sed -i '' 's/old/new/' src/app.ts"),
    ],
    lesson:
      "`sed` fails with \"'<path>': unterminated substitute in regular expression\". Use `sed -i ''` instead.",
  },
  {
    name: "GNU sed wants no suffix",
    calls: [
      fails(
        "sed -i '' 's/old/new/' src/app.ts",
        "sed: can't read s/old/new/: No such file or directory",
        2,
      ),
      works("sed -i 's/old/new/' src/app.ts"),
    ],
    lesson:
      "`sed -i ''` fails with \"can't read <path>: No such file or directory\". Leave out `''`.",
  },
  {
    name: "BSD grep has no Perl patterns",
    calls: [
      fails("grep -oP 'v[0-9]+' CHANGELOG.md", [
        "grep: invalid option -- P",
        "usage: grep [-abcdDEFGHhIiJLlMmnOopqRSsUVvwXxZz] [-A num] [-B num] [-C[num]]",
      ], 2),
      works("grep -oE 'v[0-9]+' CHANGELOG.md"),
    ],
    lesson: '`grep -oP` fails with "invalid option -- P". Use `grep -oE` instead.',
  },
  {
    name: "BSD date has no -d",
    calls: [
      fails("date -d yesterday +%F", [
        "date: illegal option -- d",
        "usage: date [-jnRu] [-I[date|hours|minutes|seconds]] [-f input_fmt]",
      ]),
      works("date -v-1d +%F"),
    ],
    lesson: '`date -d` fails with "illegal option -- d". Use `date -v-1d` instead.',
  },
  {
    name: "BSD stat has no -c",
    calls: [
      fails("stat -c %s dist/app.js", [
        "stat: illegal option -- c",
        "usage: stat [-FLnq] [-f format | -l | -r | -s | -x] [-t timefmt] [file ...]",
      ]),
      works("stat -f %z dist/app.js"),
    ],
    lesson: '`stat -c` fails with "illegal option -- c". Use `stat -f %z` instead.',
  },
  {
    name: "macOS has no timeout",
    calls: [
      fails("timeout 60 npm test", "(eval):1: command not found: timeout", 127),
      works("npm test"),
    ],
    lesson: '`timeout` fails with "command not found". Run the command without it.',
  },
  {
    name: "the fix for a missing launcher is for that use of it",
    calls: [
      fails("python -m mypy src", "bash: python: command not found", 127),
      works("poetry run mypy src"),
    ],
    lesson:
      '`python` fails with "command not found". For `python -m mypy`, use `poetry run mypy` instead.',
  },
  {
    name: "timeout goes by another name",
    calls: [
      fails("timeout 60 npm test", "(eval):1: command not found: timeout", 127),
      works("gtimeout 60 npm test"),
    ],
    lesson: '`timeout` fails with "command not found". Use `gtimeout` instead.',
  },
  {
    name: "a missing wrapper gives way to one that does another job",
    calls: [
      fails("timeout 60 npm test", "(eval):1: command not found: timeout", 127),
      works("time npm test"),
    ],
    lesson: '`timeout` fails with "command not found". Run the command without it.',
  },
  {
    name: "the error begins with the method that raised it",
    calls: [
      fails(
        "rspec",
        "/gems/runtime.rb:304:in `check!': You have already activated rake (Gem::LoadError)",
      ),
      works("bundle exec rspec"),
    ],
    lesson:
      '`rspec` fails with "You have already activated rake (Gem::LoadError)". Use `bundle exec rspec` instead.',
  },
  {
    name: "macOS has shasum",
    calls: [
      fails("sha256sum dist/app.tgz", "zsh: command not found: sha256sum", 127),
      works("shasum -a 256 dist/app.tgz"),
    ],
    lesson: '`sha256sum` fails with "command not found". Use `shasum -a 256` instead.',
  },
  {
    name: "ripgrep is not installed",
    calls: [
      fails('rg -n "createCart" src', "bash: rg: command not found", 127),
      works('grep -rn "createCart" src'),
    ],
    lesson: '`rg` fails with "command not found". Use `grep -rn` instead.',
  },
  {
    name: "ripgrep has no such type",
    calls: [
      fails("rg useCart --type tsx", "rg: unrecognized file type: tsx", 2),
      works("rg useCart --type ts"),
    ],
    lesson: '`rg` fails with "unrecognized file type: tsx". Use `rg --type ts` instead.',
  },
  {
    name: "zsh expands a flag's pattern",
    calls: [
      fails("grep -rn useCart src --include=*.ts", "(eval):1: no matches found: --include=*.ts"),
      works("grep -rn useCart src --include='*.ts'"),
    ],
    lesson:
      "`grep` fails with \"no matches found: --include=<path>\". Quote the argument, as in `grep --include='*.ts'`.",
  },
  {
    name: "zsh expands brackets in a package's extras",
    calls: [
      fails("pip install -e .[dev]", "zsh: no matches found: .[dev]"),
      works('pip install -e ".[dev]"'),
    ],
    lesson:
      '`pip install` fails with "no matches found: .[dev]". Quote the argument, as in `pip install -e ".[dev]"`.',
  },
  {
    name: "zsh expands a question mark in an address",
    calls: [
      fails(
        "gh api repos/acme/shop/pulls?state=open",
        "(eval):1: no matches found: repos/acme/shop/pulls?state=open",
      ),
      works('gh api "repos/acme/shop/pulls?state=open"'),
    ],
    lesson:
      '`gh api` fails with "no matches found: <path>?state=open". Quote the argument, as in `gh api "repos/acme/shop/pulls?state=open"`.',
  },
  {
    name: "a pipe hides a missing program",
    calls: [
      works("pytest -q 2>&1 | tail -20", "bash: line 1: pytest: command not found"),
      works("python3 -m pytest -q 2>&1 | tail -20", "12 passed in 0.31s"),
    ],
    lesson: '`pytest` fails with "command not found". Use `python3 -m pytest` instead.',
  },
  {
    name: "a pipe hides an unknown flag",
    calls: [
      works("cat -A Makefile | head -5", [
        "cat: illegal option -- A",
        "usage: cat [-belnstuv] [file ...]",
      ]),
      works("cat -e Makefile | head -5", "all:$"),
    ],
    lesson: '`cat -A` fails with "illegal option -- A". Use `cat -e` instead.',
  },
  {
    name: "the failing part is in the middle of a chain",
    calls: [
      fails("cd api && npm run build && python tools/pack.py && echo done", [
        "> api@1.0.0 build",
        "built in 1.2s",
        "bash: line 1: python: command not found",
      ], 127),
      works("cd api && python3 tools/pack.py && echo done"),
    ],
    lesson: '`python` fails with "command not found". Use `python3` instead.',
  },
  {
    name: "wrappers are set aside",
    calls: [
      fails("time env CI=1 yarn lint", "env: yarn: No such file or directory", 127),
      works("time env CI=1 npm run lint"),
    ],
    lesson: '`yarn` fails with "command not found". Use `npm run` instead, as in `npm run lint`.',
  },
  {
    name: "BSD ps has no long options",
    calls: [
      fails("ps aux --sort=-%mem", ["ps: illegal option -- -", "usage: ps [-AaCcEefhjlMmrSTvwXx]"]),
      works("ps aux -m"),
    ],
    lesson: '`ps --sort=-%mem` fails with "illegal option -- -". Use `ps -m` instead.',
  },
  {
    name: "BSD find has no printf",
    calls: [
      fails("find . -name '*.log' -printf '%s\\t%p'", "find: -printf: unknown primary or operator"),
      works("find . -name '*.log' -ls"),
    ],
    lesson:
      '`find -printf` fails with "-printf: unknown primary or operator". Use `find <path> -ls` instead.',
  },
  {
    name: "a program is missing inside a loop",
    calls: [
      fails('for f in data/*.csv; do python tools/load.py "$f"; done', [
        "bash: line 1: python: command not found",
        "bash: line 1: python: command not found",
      ], 127),
      works('for f in data/*.csv; do python3 tools/load.py "$f"; done'),
    ],
    lesson: '`python` fails with "command not found". Use `python3` instead.',
  },
  {
    name: "python is python3 for a here-document too",
    calls: [
      fails("python - <<'END'\nprint(1)\nEND", "bash: line 1: python: command not found", 127),
      works("python3 - <<'END'\nprint(1)\nEND"),
    ],
    lesson: '`python` fails with "command not found". Use `python3` instead.',
  },
  {
    name: "a probe comes between the failure and its fix",
    calls: [
      fails("python app.py", "bash: python: command not found", 127),
      fails("command -v python", ""),
      works("python3 app.py"),
    ],
    lesson: '`python` fails with "command not found". Use `python3` instead.',
  },
];
