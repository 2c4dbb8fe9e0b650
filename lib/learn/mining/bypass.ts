/** Changes that make a failure go away and leave its cause. They are never advice. */

import { lastSegment } from "../../base/paths.ts";
import { destroys } from "../../base/shell/effects.ts";
import {
  argumentsOf,
  keyOf,
  launches,
  operandsOf,
  type Part,
  programOf,
} from "../../base/shell/part.ts";
import { HOUSEKEEPERS } from "../../base/shell/programs.ts";

/** Options, variables and settings, by what they do in place of curing the failure. */
const BYPASSES = [
  // Do less of the work.
  /^--(?:dry-run|list|collect-only|deselect|filter|grep|if-present|passWithNoTests|allow-empty)\b/,
  /^(?:--|-D[\w.]*?)?(?:skip|SKIP)|^--(?:ignore|exclude)/,
  // Report success regardless.
  /^--(?:no-fail|exit-zero|max-warnings|keep-going|no-error|no-check$|no-strict)/,
  // Change the files or the expectations until they agree.
  /^--(?:fix|write|unsafe|update-?[Ss]napshot|snapshot-update|amend)/,
  // Switch off a safeguard.
  /^--(?:no-verify|no-gpg-sign|no-sandbox|admin|force-with-lease|hard|privileged|accept-data-loss)/,
  /^--(?:insecure|no-check-certificate|trusted-host|break-system-packages|allow-root|dangerous)/,
  /^(?:HUSKY|LEFTHOOK|\w*(?:NO_VERIFY|REJECT_UNAUTHORIZED|BREAK_SYSTEM_PACKAGES|INSECURE)\w*)=/,
  /(?:gpgsign|sslverify|strict-ssl)=false|hookspath=|StrictHostKeyChecking=no/i,
];

/** Short flags mean something else to every program. */
const SHORT_BYPASSES = new Map([
  ["curl", /^-\w*k/],
  ["git commit", /^-[a-z]*n/],
  ["make", /^-[ikn]$/],
  ["jest", /^-u$/],
  ["prettier", /^-w$/],
]);

/** Subcommands that lose work when they are forced. */
const OVERWRITES = /^git (?:push|branch|tag|checkout|switch)$/;
const PRIVATE_FILE = /^\.env(?!\.(?:example|sample|template))|\.(?:pem|key)$|secret|credential/;

/** Whether any of the words that a part gained overrides a refusal. */
export function forces(part: Part, gained: readonly string[]): boolean {
  const program = programOf(part);
  const knowsShortForm = program === "git" || HOUSEKEEPERS.has(program);
  return gained.some((word) => word === "--force" || knowsShortForm && /^-[fD]$/.test(word));
}

/** Whether `part` gets past the failure of `failed` by a bypass. `advised`: the error proposed it. */
export function isBypass(failed: Part, part: Part, advised: boolean): boolean {
  const had = [...failed.variables, ...argumentsOf(failed)];
  const gained = [...part.variables, ...argumentsOf(part)].filter((word) => !had.includes(word));
  const short = SHORT_BYPASSES.get(keyOf(part)) ?? SHORT_BYPASSES.get(programOf(part));
  if (gained.some((word) => short?.test(word) || BYPASSES.some((kind) => kind.test(word)))) {
    return true;
  }
  if (runsAsRoot(part) && !runsAsRoot(failed) || destroys(part) && !destroys(failed)) return true;
  return forces(part, gained) && (!advised || isHarmfulToForce(part));
}

export function runsAsRoot(part: Part): boolean {
  return launches(part, "sudo") || launches(part, "doas");
}

function isHarmfulToForce(part: Part): boolean {
  return destroys(part) || OVERWRITES.test(keyOf(part)) ||
    operandsOf(part).some((path) => PRIVATE_FILE.test(lastSegment(path)));
}
