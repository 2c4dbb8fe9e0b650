/** Trouble that passes, and calls that never ran to their end. */

import { fails, mcp, skill, stopped, type Story, works } from "../story.ts";

export const MOMENTS: Story[] = [
  {
    name: "a flaky test passes on a retry",
    calls: [
      fails("npm test", ["Error: Timeout of 2000ms exceeded.", "1 failing"]),
      works("npm test"),
    ],
  },
  {
    name: "the network comes back",
    calls: [
      fails(
        "git fetch origin",
        "fatal: unable to access 'https://git.example.test/shop.git/': Could not resolve host: git.example.test",
        128,
      ),
      works("git fetch origin --prune"),
    ],
  },
  {
    name: "a server is not up yet",
    calls: [
      fails("curl -s localhost:3000/health", "", 7),
      works("sleep 5 && curl -s localhost:3000/health"),
    ],
  },
  {
    name: "another port answers",
    calls: [
      fails(
        "curl http://localhost:3000/health",
        "curl: (7) Failed to connect to localhost port 3000 after 0 ms: Connection refused",
        7,
      ),
      works("curl -s http://localhost:8080/health"),
    ],
  },
  {
    name: "a port is taken",
    calls: [
      fails("npm start", "Error: listen EADDRINUSE: address already in use :::3000"),
      works("PORT=3001 npm start"),
    ],
  },
  {
    name: "a lock is stale",
    calls: [
      fails("git add -A", "fatal: Unable to create '/work/app/.git/index.lock': File exists.", 128),
      works("rm .git/index.lock && git add -A"),
    ],
  },
  {
    name: "the remote moved on",
    calls: [
      fails("git push", [
        " ! [rejected]        main -> main (fetch first)",
        "error: failed to push some refs to 'git.example.test:shop.git'",
        "hint: use 'git pull' before pushing again.",
      ]),
      works("git pull --rebase && git push"),
    ],
  },
  {
    name: "local changes are in the way",
    calls: [
      fails("git checkout main", [
        "error: Your local changes to the following files would be overwritten by checkout:",
        "\tsrc/cart.ts",
        "Please commit your changes or stash them before you switch branches.",
      ]),
      works("git stash && git checkout main"),
    ],
  },
  {
    name: "nothing is staged",
    calls: [
      fails('git commit -m "Add the cart"', [
        "Changes not staged for commit:",
        '  (use "git add <file>..." to update what will be committed)',
        'no changes added to commit (use "git add" and/or "git commit -a")',
      ]),
      works('git add src && git commit -m "Add the cart"'),
    ],
  },
  {
    name: "a branch exists already",
    calls: [
      fails("git checkout -b fix-tax", "fatal: a branch named 'fix-tax' already exists", 128),
      works("git checkout fix-tax"),
    ],
  },
  {
    name: "checks are still running",
    calls: [
      fails("gh pr checks 17", "build\tpending\t0\thttps://ci.example.test/runs/1", 8),
      works("gh pr checks 17 --watch"),
    ],
  },
  {
    name: "a rate limit passes",
    calls: [
      fails("gh api repos/acme/shop/issues", "gh: API rate limit exceeded (HTTP 403)"),
      works("sleep 60; gh api repos/acme/shop/issues --paginate"),
    ],
  },
  {
    name: "a merge has conflicts",
    calls: [
      fails("git merge main", [
        "CONFLICT (content): Merge conflict in src/cart.ts",
        "Automatic merge failed; fix conflicts and then commit the result.",
      ]),
      works("git merge --abort"),
    ],
  },
  {
    name: "an MCP call is given another id",
    calls: [
      mcp("mcp__tracker__get_issue", { "number": 12 }, "Error: Issue not found"),
      mcp("mcp__tracker__get_issue", { "number": 21 }),
    ],
  },
  {
    name: "an MCP click finds its element later",
    calls: [
      mcp(
        "mcp__browser__click",
        { "ref": "save" },
        "Error: Ref save not found in the current page snapshot. Try capturing new snapshot.",
      ),
      mcp("mcp__browser__snapshot", {}),
      mcp("mcp__browser__click", { "ref": "submit" }),
    ],
  },
  {
    name: "an MCP query is rewritten",
    calls: [
      mcp(
        "mcp__db__query",
        { "sql": "select nme from users" },
        'Error: column "nme" does not exist',
      ),
      mcp("mcp__db__query", { "sql": "select name from users", "limit": 5 }),
    ],
  },
  {
    name: "another skill is used for another job",
    calls: [skill("deploy", "Unknown skill: deploy"), skill("changelog")],
  },
  {
    name: "a call is cancelled with its sibling",
    calls: [
      stopped("npm test", "<tool_use_error>Sibling tool call errored</tool_use_error>"),
      works("pnpm test"),
    ],
  },
  {
    name: "a call is denied by a rule",
    calls: [
      stopped("npm test", "Permission to use Bash with command npm test has been denied."),
      works("pnpm test"),
    ],
  },
  {
    name: "a call is refused with no reason",
    calls: [
      stopped(
        "npm test",
        "The user doesn't want to proceed with this tool use. The tool use was rejected.",
      ),
      works("pnpm test"),
    ],
  },
  {
    name: "a call is interrupted",
    calls: [stopped("npm test", "[Request interrupted by user for tool use]"), works("pnpm test")],
  },
  {
    name: "a call times out",
    calls: [fails("npm test", "Command timed out after 2m 0s", 143), works("npm test -- --run")],
  },
  {
    name: "a stale build is thrown away",
    calls: [
      fails("make", "ld: error: build/cart.o: file format not recognized", 2),
      works("make clean && make"),
    ],
  },
  {
    name: "dependencies are thrown away and fetched again",
    calls: [
      fails("npm run build", "Error: Cannot find module 'rollup-linux-x64'"),
      works("rm -rf node_modules && npm install && npm run build"),
    ],
  },
  {
    name: "a run's log is not ready",
    calls: [
      fails(
        "gh run view 42 --log",
        "run 42 is still in progress; logs will be available when it is complete",
      ),
      works("gh run view 42 --json status"),
    ],
  },
  {
    name: "a label does not exist",
    calls: [
      fails(
        'gh issue create --title "Tax" --label billing',
        "could not add label: 'billing' not found",
      ),
      works('gh issue create --title "Tax"'),
    ],
  },
  {
    name: "a worktree holds changes",
    calls: [
      fails(
        "git worktree remove ../wt",
        "fatal: '../wt' contains modified or untracked files, use --force to delete it",
        128,
      ),
      works("git worktree remove --force ../wt"),
    ],
  },
  {
    name: "a file is not tracked",
    calls: [
      fails(
        "git mv a.ts b.ts",
        "fatal: not under version control, source=a.ts, destination=b.ts",
        128,
      ),
      works("mv a.ts b.ts"),
    ],
  },
];
