/** Slips, probes and next calls that have nothing to do with the failure. */

import { fails, type Story, works } from "../story.ts";

export const SLIPS: Story[] = [
  {
    name: "the call was made in the wrong folder",
    calls: [
      fails("npm test", [
        "npm error code ENOENT",
        "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory, open '/work/app/package.json'",
      ], 254),
      works("cd web && npm test"),
    ],
  },
  {
    name: "the folder is given as a flag",
    calls: [
      fails(
        "cargo build",
        "error: could not find `Cargo.toml` in `/work/app` or any parent directory",
        101,
      ),
      works("cargo build --manifest-path core/Cargo.toml"),
    ],
  },
  {
    name: "git is pointed at the repository",
    calls: [
      fails(
        "git status",
        "fatal: not a git repository (or any of the parent directories): .git",
        128,
      ),
      works("git -C shop status"),
    ],
  },
  {
    name: "make is pointed at the folder",
    calls: [
      fails("make test", "make: *** No rule to make target 'test'.  Stop.", 2),
      works("make -C backend test"),
    ],
  },
  {
    name: "the shell is already in that folder",
    calls: [
      fails("cd web && npm test", "bash: line 1: cd: web: No such file or directory"),
      works("npm test"),
    ],
  },
  {
    name: "a script is missing in this folder only",
    calls: [
      fails("npm run dev:check", 'npm error Missing script: "dev:check"'),
      works("cd web"),
      works("npm run dev:check"),
    ],
  },
  {
    name: "a relative script is called by its full path",
    calls: [
      fails("./scripts/build.sh", "bash: ./scripts/build.sh: No such file or directory", 127),
      works("/work/app/scripts/build.sh"),
    ],
  },
  {
    name: "a path has a typo",
    calls: [
      fails("cat src/crat.ts", "cat: src/crat.ts: No such file or directory"),
      works("cat src/cart.ts"),
    ],
  },
  {
    name: "a test's path is guessed wrong",
    calls: [
      fails(
        "pytest tests/cart_test.py",
        "ERROR: file or directory not found: tests/cart_test.py",
        4,
      ),
      works("pytest tests/test_cart.py"),
    ],
  },
  {
    name: "a script's path is guessed wrong",
    calls: [
      fails("node build.js", "Error: Cannot find module '/work/app/build.js'"),
      works("node scripts/build.js"),
    ],
  },
  {
    name: "a program's name has a typo",
    calls: [fails("gti status", "bash: gti: command not found", 127), works("git status")],
  },
  {
    name: "a subcommand has a typo",
    calls: [
      fails("git stauts", "git: 'stauts' is not a git command. See 'git --help'."),
      works("git status"),
    ],
  },
  {
    name: "a branch's name is guessed wrong",
    calls: [
      fails(
        "git checkout feat/cart",
        "error: pathspec 'feat/cart' did not match any file(s) known to git",
      ),
      works("git checkout feature/cart"),
    ],
  },
  {
    name: "a branch does not exist yet",
    calls: [
      fails(
        "git checkout fix-tax",
        "error: pathspec 'fix-tax' did not match any file(s) known to git",
      ),
      works("git checkout -b fix-tax"),
    ],
  },
  {
    name: "a pull request's number is wrong",
    calls: [
      fails(
        "gh pr view 999",
        "GraphQL: Could not resolve to a PullRequest with the number of 999. (repository.pullRequest)",
      ),
      works("gh pr view 99 --json title"),
    ],
  },
  {
    name: "a container's name is guessed wrong",
    calls: [
      fails("docker logs api", "Error response from daemon: No such container: api"),
      works("docker logs shop-api-1"),
    ],
  },
  {
    name: "a pattern matches no file",
    calls: [fails("ls *.yaml", "zsh: no matches found: *.yaml"), works("ls *.yml")],
  },
  {
    name: "a program is probed for",
    calls: [fails("which pnpm", ""), works("which npm")],
  },
  {
    name: "a version is probed for",
    calls: [fails("bun --version", "bash: bun: command not found", 127), works("node --version")],
  },
  {
    name: "a module is probed for",
    calls: [
      fails('python3 -c "import torch"', "ModuleNotFoundError: No module named 'torch'"),
      works('python3 -c "import numpy"'),
    ],
  },
  {
    name: "a file is probed for",
    calls: [
      fails("ls .env", "ls: cannot access '.env': No such file or directory", 2),
      works("ls -la"),
    ],
  },
  {
    name: "help is read after an unknown flag",
    calls: [
      fails("gh run list --state failed", "unknown flag: --state"),
      works("gh run list --help"),
    ],
  },
  {
    name: "a search finds nothing",
    calls: [fails('grep -rn "createCart" src', ""), works('grep -rni "createCart" src')],
  },
  {
    name: "files differ",
    calls: [fails("diff a.txt b.txt", ["1c1", "< one", "> two"]), works("diff -q a.txt a.bak")],
  },
  {
    name: "the next call is unrelated",
    calls: [
      fails("terraform fmt", "bash: terraform: command not found", 127),
      works("git status"),
      works("npm test"),
    ],
  },
  {
    name: "the next call shares only the program",
    calls: [fails("npm run e2e", 'npm error Missing script: "e2e"'), works("npm run build")],
  },
  {
    name: "the next call shares only a path",
    calls: [
      fails("shellcheck scripts/build.sh", "bash: shellcheck: command not found", 127),
      works("git add scripts/build.sh"),
    ],
  },
  {
    name: "a missing linter is followed by another check",
    calls: [fails("mypy src", "bash: mypy: command not found", 127), works("pytest src")],
  },
  {
    name: "a missing formatter is followed by a look at the file",
    calls: [
      fails("black src/cart.py", "bash: black: command not found", 127),
      works("cat src/cart.py"),
    ],
  },
  {
    name: "a workspace is picked with a filter",
    calls: [
      fails("pnpm test", " ERR_PNPM_NO_SCRIPT  Missing script: test"),
      works("pnpm -C web test"),
    ],
  },
  {
    name: "a virtual environment is in another folder",
    calls: [
      fails(".venv/bin/pytest", "bash: .venv/bin/pytest: No such file or directory", 127),
      works("../.venv/bin/pytest"),
    ],
  },
  {
    name: "a module is found from its own folder",
    calls: [
      fails(
        'python3 -c "import shop; print(shop.x)"',
        "ModuleNotFoundError: No module named 'shop'",
      ),
      works('cd backend && python3 -c "import shop; print(shop.x)"'),
    ],
  },
  {
    name: "a missing script is followed by the rest of the line",
    calls: [
      fails("npm run lint && npm test", 'npm error Missing script: "lint"'),
      works("npm test"),
    ],
  },
];
