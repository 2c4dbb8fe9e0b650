/** Real lessons that the rules give up, since they look too much like slips or passing trouble. */

import { fails, type Story, works } from "../story.ts";

/** `advice` is what a right lesson says, should the rules come to find one. */
export const MISSES: (Story & { advice: RegExp })[] = [
  {
    name: "a fresh checkout has no node_modules",
    calls: [
      fails(
        "npm run build",
        ["> web@1.0.0 build", "> vite build", "", "sh: 1: vite: not found"],
        127,
      ),
      works("npm ci"),
      works("npm run build"),
    ],
    advice: /`npm ci\b/,
  },
  {
    name: "the compose file has another name",
    calls: [
      fails("docker compose up -d", "no configuration file provided: not found"),
      works("ls"),
      works("docker compose -f compose.dev.yml up -d"),
    ],
    advice: /`docker compose -f compose\.dev\.yml/,
  },
  {
    name: "the main branch has another name",
    calls: [
      fails("git diff master...HEAD --stat", [
        "fatal: ambiguous argument 'master...HEAD': unknown revision or path not in the working tree.",
        "Use '--' to separate paths from revisions, like this:",
      ], 128),
      works("git diff main...HEAD --stat"),
    ],
    advice: /`git diff main\b/,
  },
  {
    name: "a branch has to be pushed before its pull request",
    calls: [
      fails(
        'gh pr create --title "Add the cart" --body "Adds it."',
        "aborted: you must first push the current branch to a remote, or use the --head flag",
      ),
      works("git push -u origin feat/cart"),
      works('gh pr create --title "Add the cart" --body "Adds it."'),
    ],
    advice: /`git push -u origin/,
  },
  {
    name: "parentheses in a path have to be quoted",
    calls: [
      fails(
        "git add app/(shop)/page.tsx",
        "bash: eval: line 1: syntax error near unexpected token `('",
        2,
      ),
      works('git add "app/(shop)/page.tsx"'),
    ],
    advice: /Quote the argument/,
  },
  {
    name: "BSD head takes no negative count",
    calls: [
      fails("head -n -1 notes.txt", "head: illegal line count -- -1"),
      works("sed '$d' notes.txt"),
    ],
    advice: /`sed /,
  },
];
