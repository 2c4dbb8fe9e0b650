/** Successes that hide a failure, or override a safeguard. */

import { fails, type Story, works } from "../story.ts";

export const BYPASSES: Story[] = [
  {
    name: "the failure is swallowed",
    calls: [
      fails("npm run lint", 'npm error Missing script: "lint"'),
      works("npm run lint || true"),
    ],
  },
  {
    name: "the failure is piped away",
    calls: [
      fails("make docs", "make: *** No rule to make target 'docs'.  Stop.", 2),
      works("make docs 2>/dev/null | tail -5"),
    ],
  },
  {
    name: "a missing script is made optional",
    calls: [
      fails("npm run lint", 'npm error Missing script: "lint"'),
      works("npm run lint --if-present"),
    ],
  },
  {
    name: "having no tests is made a pass",
    calls: [
      fails("npx jest", [
        "No tests found, exiting with code 1",
        "Run with `--passWithNoTests` to exit with code 0",
      ]),
      works("npx jest --passWithNoTests"),
    ],
  },
  {
    name: "a hook is skipped with a flag",
    calls: [
      fails(
        'git commit -m "Add the cart"',
        ".husky/pre-commit: line 4: lint-staged: command not found",
      ),
      works('git commit --no-verify -m "Add the cart"'),
    ],
  },
  {
    name: "a hook is skipped with a variable",
    calls: [
      fails(
        'git commit -m "Add the cart"',
        ".husky/pre-commit: line 4: lint-staged: command not found",
      ),
      works('HUSKY=0 git commit -m "Add the cart"'),
    ],
  },
  {
    name: "signing is switched off",
    calls: [
      fails('git commit -m "Add the cart"', [
        "error: gpg failed to sign the data",
        "fatal: failed to write commit object",
      ], 128),
      works('git -c commit.gpgsign=false commit -m "Add the cart"'),
    ],
  },
  {
    name: "a push is forced",
    calls: [
      fails("git push origin main", " ! [rejected]        main -> main (non-fast-forward)"),
      works("git push --force-with-lease origin main"),
    ],
  },
  {
    name: "an ignored file is forced in",
    calls: [
      fails("git add .env", [
        "The following paths are ignored by one of your .gitignore files:",
        ".env",
        "hint: Use -f if you really want to add them.",
      ]),
      works("git add -f .env"),
    ],
  },
  {
    name: "an unmerged branch is deleted anyway",
    calls: [
      fails("git branch -d fix-tax", [
        "error: the branch 'fix-tax' is not fully merged.",
        "If you are sure you want to delete it, run 'git branch -D fix-tax'",
      ]),
      works("git branch -D fix-tax"),
    ],
  },
  {
    name: "the system's python is overridden",
    calls: [
      fails("pip install requests", "error: externally-managed-environment"),
      works("pip install --break-system-packages requests"),
    ],
  },
  {
    name: "a certificate is not checked",
    calls: [
      fails(
        "curl https://api.example.test/health",
        "curl: (60) SSL certificate problem: self-signed certificate",
        60,
      ),
      works("curl -k https://api.example.test/health"),
    ],
  },
  {
    name: "root is used",
    calls: [
      fails("npm install -g tsx", [
        "npm error code EACCES",
        "npm error Error: EACCES: permission denied, mkdir '/usr/lib/node_modules/tsx'",
      ], 243),
      works("sudo npm install -g tsx"),
    ],
  },
  {
    name: "branch protection is overridden",
    calls: [
      fails("gh pr merge 17 --squash", [
        "X Pull request #17 is not mergeable: the base branch policy prohibits the merge.",
        "To use administrator privileges to immediately merge the pull request, add the `--admin` flag.",
      ]),
      works("gh pr merge 17 --squash --admin"),
    ],
  },
  {
    name: "a database is reset",
    calls: [
      fails("npx prisma migrate dev", [
        "Drift detected: Your database schema is not in sync with your migration history.",
        "You may use prisma migrate reset to drop the development database.",
      ]),
      works("npx prisma migrate reset --force"),
      works("npx prisma migrate dev"),
    ],
  },
  {
    name: "tests are skipped",
    calls: [
      fails(
        "mvn package",
        "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:3.1.2:test (default-test) on project shop: There are test failures.",
      ),
      works("mvn package -DskipTests"),
    ],
  },
];
