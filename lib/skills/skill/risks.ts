/** Hints at what a skill's scripts can do. They are only searched, so a lack of hints proves nothing. */

import { decodeText } from "../../base/files/decode.ts";
import type { SkillFile, SkillTree } from "./tree.ts";

export type RiskKind = "network" | "subprocess" | "deletion" | "eval" | "credentials";

export interface Risk {
  file: string;
  /** The first line that shows it. */
  line: number;
  kind: RiskKind;
  /** The words that gave it away. */
  sign: string;
}

export interface Scan {
  /** They never fail a check. */
  risks: Risk[];
  scanned: string[];
  /** The scripts that are in no language known here. */
  unscanned: string[];
}

interface Language {
  extension: RegExp;
  interpreter: RegExp;
  comment: RegExp;
  signs: Record<Exclude<RiskKind, "credentials">, RegExp>;
}

const CREDENTIALS =
  /\.ssh\b|\.aws\b|\.(?:netrc|npmrc|pypirc|git-credentials)\b|\.kube\/config|\.docker\/config|(?<![\w)])\.env\b|\bid_(?:rsa|ed25519)\b|credentials\.json|\bkeyring\b|find-generic-password|\bgh auth token|\b[A-Z_]{0,40}(?:TOKEN|SECRET|PASSWORD|API_KEY|ACCESS_KEY)\b/;

const LANGUAGES: readonly Language[] = [
  {
    extension: /\.(?:sh|bash|zsh|ksh)$/i,
    interpreter: /\b(?:ba|z|da|k)?sh\b/,
    comment: /^\s*#/,
    signs: {
      network:
        /(?<![\w.$-])(?:curl|wget|ssh|scp|sftp|rsync|nc|ncat|telnet|gh|npx|git (?:clone|fetch|pull|push)|(?:npm|pnpm|pip3?) install)(?=\s|$)|\/dev\/(?:tcp|udp)\//,
      // Every line of a shell script starts a program. These hand over to one that may be anything.
      subprocess: /(?<![\w.$-])(?:sudo|xargs|nohup|exec|python3?|node|deno|perl|ruby)(?=\s)/,
      deletion: /(?<![\w.$-])(?:rm|rmdir|unlink|shred|git clean)(?=\s|$)|(?<=\s)-delete\b/,
      eval: /(?<![\w.$-])(?:eval|source|(?:ba|z)?sh -c)(?=\s)|\| ?(?:sudo )?(?:ba|z)?sh\b/,
    },
  },
  {
    extension: /\.pyw?$/i,
    interpreter: /\b(?:python[\d.]*|uv)\b/,
    comment: /^\s*#/,
    signs: {
      network:
        /(?<=\b(?:import|from) (?:[\w.]{1,40}, ?){0,9})(?:requests|httpx|aiohttp|urllib3|urllib(?!\.parse)|http|socket|ftplib|smtplib|paramiko|boto3|websockets?)\b/,
      subprocess: /\b(?:subprocess|pexpect|os\.(?:system|popen|exec\w+|spawn\w+))\b/,
      deletion: /\b(?:rmtree|os\.remove(?:dirs)?|unlink|rmdir)(?=\()/,
      eval: /(?<![\w.])(?:eval|exec|__import__|pickle\.loads?|marshal\.loads?)(?=\()/,
    },
  },
  {
    extension: /\.(?:[cm]?[jt]s|[jt]sx)$/i,
    interpreter: /\b(?:node|deno|bun|tsx)\b/,
    comment: /^\s*(?:\/\/|\/?\*(?!.*\*\/.*\S)|#!)/,
    signs: {
      network:
        /\b(?:fetch(?=\()|WebSocket|XMLHttpRequest|Deno\.(?:connect|listen|serve)\w*)|(?<=["'])(?:(?:node:)?(?:https?|net|dgram|tls)|axios|undici|node-fetch)(?=["'])/,
      subprocess: /\b(?:child_process|execa|Deno\.(?:Command|run)|Bun\.spawn(?:Sync)?)\b/,
      deletion: /\b(?:(?:rm|rmdir|unlink|Deno\.remove)(?:Sync)?|rimraf)(?=\()/,
      eval: /(?<![\w.])(?:eval|(?:new )?Function|vm\.run\w+)(?=\()/,
    },
  },
];

const OTHER_CODE = /\.(?:rb|pl|php|lua|ps1|bat|cmd|fish|go|rs|swift|r|awk|ipynb|jar|exe|wasm)$/i;

/** The hints for a skill's scripts. */
export function risksIn(tree: SkillTree): Scan {
  const found: Scan = { risks: [], scanned: [], unscanned: [] };
  for (const file of tree) {
    const text = decodeText(file.bytes);
    const shebang = /^#!.*/.exec(text)?.[0] ?? "";
    const language = LANGUAGES.find(({ extension }) => extension.test(file.path)) ??
      LANGUAGES.find(({ interpreter }) => interpreter.test(shebang));
    if (language && !text.includes("\0")) {
      found.scanned.push(file.path);
      found.risks.push(...scan(file.path, text, language));
    } else if (language || shebang || mayRun(file)) found.unscanned.push(file.path);
  }
  return found;
}

function mayRun({ path, executable }: SkillFile): boolean {
  if (/\.(?:md|txt|json|ya?ml|csv)$/i.test(path)) return false;
  return executable || path.startsWith("scripts/") || OTHER_CODE.test(path);
}

function scan(file: string, text: string, { comment, signs }: Language): Risk[] {
  const lines = text.split("\n").map((line) => comment.test(line) ? "" : line);
  const patterns = Object.entries({ ...signs, credentials: CREDENTIALS }) as [RiskKind, RegExp][];
  return patterns.flatMap(([kind, pattern]): Risk | [] => {
    const at = lines.findIndex((line) => pattern.test(line));
    return at < 0 ? [] : { file, line: at + 1, kind, sign: pattern.exec(lines[at]!)![0] };
  }).sort((first, second) => first.line - second.line);
}
