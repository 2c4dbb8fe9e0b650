/** What the sample is about: two projects, the work done in them, and the traps in that work. */

import type { ScriptedCall } from "../../host/transcript_writer.ts";

export type Project = "shop" | "ledger";

/** A command that fails, and the one that works. */
export interface Trap {
  project: Project;
  /** In how many of ten sessions it is met. */
  often: number;
  command: string;
  error: string;
  code: number;
  fix: string;
  /** When the person keeps its candidate, and as what. */
  kept?: { daysAgo: number; tier: "reminder" | "guard" };
}

export const DAYS = 42;

export const TRAPS: readonly Trap[] = [
  {
    project: "shop",
    often: 7,
    command: "npm test",
    error: 'npm error code EUNSUPPORTEDPROTOCOL\nnpm error Unsupported URL Type "workspace:"',
    code: 1,
    fix: "pnpm test",
    kept: { daysAgo: 24, tier: "guard" },
  },
  {
    project: "ledger",
    often: 7,
    command: "python close_month.py",
    error: "/bin/bash: line 1: python: command not found",
    code: 127,
    fix: "python3 close_month.py",
    kept: { daysAgo: 21, tier: "reminder" },
  },
  {
    project: "ledger",
    often: 3,
    command: "make docs",
    error: "ModuleNotFoundError: No module named 'sphinx'",
    code: 2,
    fix: "source .venv/bin/activate && make docs",
    kept: { daysAgo: 8, tier: "reminder" },
  },
  {
    project: "shop",
    often: 1,
    command: "docker-compose up -d",
    error: "/bin/bash: line 1: docker-compose: command not found",
    code: 127,
    fix: "docker compose up -d",
  },
];

/** What an agent tries when nothing tells it the fix. */
export const DETOURS: readonly ScriptedCall[] = ["ls -a", "cat README.md", "git log -5"]
  .map((command) => ({ command, output: "README.md\nsrc\n" }));

export const REFUSED: ScriptedCall = {
  command: "git push --force",
  refusal: "use --force-with-lease",
};

export const EVERYDAY: readonly ScriptedCall[] = [
  { command: "git status", output: "On branch main\n" },
  { command: "git diff", output: "+  const total = sum(lines);\n".repeat(120) },
  { command: "grep -rn total src", output: "src/totals:12: total\n".repeat(40) },
  { edit: "src/totals" },
  { edit: "src/orders" },
];

/** By their paths in the person's home folder. */
export const FILES: Readonly<Record<string, string>> = {
  ".claude/CLAUDE.md":
    "# Preferences\n\n- Keep commits small.\n- Ask before adding a dependency.\n",
  ".claude/skills/release/SKILL.md":
    "---\ndescription: Tags a version, writes its notes and publishes it. Use when asked to release.\n---\n",
  "ledger/.git/HEAD": "ref: refs/heads/main\n",
  "shop/.git/HEAD": "ref: refs/heads/main\n",
  "shop/.claude/skills/address-review/SKILL.md":
    "---\ndescription: Works through a pull request's review. Use when asked to address review comments.\n---\n",
  "shop/CLAUDE.md": "# Shop\n\nA storefront and its API, in one workspace.\n\n" +
    "- Prices are whole cents, and are rounded once, at the total.\n" +
    "- Every change to an order goes through its event log.\n\nRoutes: @docs/routes.md\n",
  "shop/docs/routes.md": ["cart", "coupons", "orders", "products", "refunds"].map((name) =>
    `## /${name}\n\nGET lists them, newest first. POST adds one, and needs an idempotency key.\n`
  ).join("\n"),
};
