/** Lessons about git and gh. */

import { fails, type Story, works } from "../story.ts";

export const GIT: Story[] = [
  {
    name: "a new branch has no upstream",
    calls: [
      fails("git push", [
        "fatal: The current branch feat/login has no upstream branch.",
        "To push the current branch and set the remote as upstream, use",
        "",
        "    git push --set-upstream origin feat/login",
      ], 128),
      works("git push -u origin feat/login"),
    ],
    lesson:
      '`git push` fails with "The current branch <branch> has no upstream branch". Use `git push -u origin <branch>` instead.',
  },
  {
    name: "a global flag goes before the subcommand",
    calls: [
      fails("git log --no-pager -5", "fatal: unrecognized argument: --no-pager", 128),
      works("git --no-pager log -5"),
    ],
    lesson:
      '`git log --no-pager` fails with "unrecognized argument: --no-pager". Move the option, as in `git --no-pager log`.',
  },
  {
    name: "options go before paths",
    calls: [
      fails(
        "git diff src/app.ts --stat",
        "fatal: option '--stat' must come before non-option arguments",
        128,
      ),
      works("git diff --stat src/app.ts"),
    ],
    lesson:
      "`git diff --stat` fails with \"option '--stat' must come before non-option arguments\". Move the option, as in `git diff --stat <path>`.",
  },
  {
    name: "a pull has to say how to reconcile",
    calls: [
      fails("git pull", [
        "hint: You have divergent branches and need to specify how to reconcile them.",
        "hint:   git config pull.rebase false  # merge",
        "fatal: Need to specify how to reconcile divergent branches.",
      ], 128),
      works("git pull --rebase"),
    ],
    lesson:
      '`git pull` fails with "Need to specify how to reconcile divergent branches". Use `git pull --rebase` instead.',
  },
  {
    name: "there is no editor",
    calls: [
      fails("git rebase --continue", [
        "error: Terminal is dumb, but EDITOR unset",
        "Please supply the message using either -m or -F option.",
      ]),
      works("GIT_EDITOR=true git rebase --continue"),
    ],
    lesson:
      '`git rebase` fails with "Terminal is dumb, but EDITOR unset". Use `GIT_EDITOR=true git rebase` instead.',
  },
  {
    name: "a hook names the command that satisfies it",
    calls: [
      fails('git add -A && git commit -m "Add the cart"', [
        "Code is not formatted. Run `make fmt` and try again.",
        "husky - pre-commit script failed (code 1)",
      ]),
      works("make fmt"),
      works('git add -A && git commit -m "Add the cart"'),
    ],
    lesson: '`git commit` fails with "Code is not formatted". Run `make fmt` first.',
  },
  {
    name: "gh has no such field",
    calls: [
      fails("gh pr view 412 --json title,merged", [
        'Unknown JSON field: "merged"',
        "Available fields:",
        "  additions",
        "  mergedAt",
      ]),
      works("gh pr view 412 --json title,mergedAt"),
    ],
    lesson:
      "`gh pr view …merged…` fails with \"Unknown JSON field: 'merged'\". Use `gh pr view --json title,mergedAt` instead.",
  },
  {
    name: "gh's plain view asks for something retired",
    calls: [
      fails(
        "gh issue view 88",
        "GraphQL: Projects (classic) is being deprecated in favor of the new Projects experience. (repository.issue.projectCards)",
      ),
      works("gh issue view 88 --json title,body"),
    ],
    lesson:
      '`gh issue view` fails with "GraphQL: Projects (classic) is being deprecated in favor of the new Projects experience". Use `gh issue view <n> --json title,body` instead.',
  },
  {
    name: "a repository allows only squash merges",
    calls: [
      fails(
        "gh pr merge 17 --merge",
        "GraphQL: Merge commits are not allowed on this repository. (mergePullRequest)",
      ),
      works("gh pr merge 17 --squash"),
    ],
    lesson:
      '`gh pr merge` fails with "GraphQL: Merge commits are not allowed on this repository". Use `gh pr merge <n> --squash` instead.',
  },
  {
    name: "a generated file is ignored and belongs in the repository",
    calls: [
      fails("git add dist/app.css", [
        "The following paths are ignored by one of your .gitignore files:",
        "dist",
        "hint: Use -f if you really want to add them.",
      ]),
      works("git add -f dist/app.css"),
    ],
    lesson:
      '`git add` fails with "The following paths are ignored by one of your .gitignore files". If that is really what you mean to do, use `git add -f`.',
  },
  {
    name: "gh has no such flag",
    calls: [
      fails("gh run list --state failure --limit 5", [
        "unknown flag: --state",
        "",
        "Usage:  gh run list [flags]",
        "",
        "Flags:",
        "  -L, --limit int",
        "  -s, --status string",
      ]),
      works("gh run list --status failure --limit 5"),
    ],
    lesson:
      '`gh run list --state` fails with "unknown flag: --state". Use `gh run list --status` instead.',
  },
];
