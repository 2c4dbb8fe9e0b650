import { messageOf, UserError } from "../../lib/base/errors.ts";
import { remedyFor } from "../../lib/base/files/file_errors.ts";
import { isSystemError, unlessSystemError } from "../../lib/base/files/unless.ts";
import { findHome } from "../../lib/base/home.ts";
import { explainUnavailable, UnavailableStore } from "../../lib/base/unavailable_store.ts";
import { REINSTALL } from "../../lib/setup/install/installed.ts";
import { damageIn } from "../../lib/store/damage.ts";
import { explainSetAside, REPAIR } from "../../lib/store/explain.ts";
import { setAside } from "../../lib/store/open.ts";
import { DamagedStore } from "../../lib/store/store.ts";

/** A full disk or a locked folder is no bug of ours, and deserves no stack trace. */
export function explainSystemError(error: unknown): UserError | undefined {
  if (error instanceof DamagedStore) {
    const keptAs = unlessSystemError(() => setAside(error.path));
    return keptAs ? explainSetAside(keptAs) : new UserError(`${error.path} is damaged`, REPAIR);
  }
  if (error instanceof UnavailableStore) return explainUnavailable(error);
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const message = messageOf(error);
  if (error instanceof SyntaxError || message === "malformed JSON") return garbledStore();
  // A command's code is loaded on demand, so only now does it show that a file of the install is gone.
  if (/^Module not found .*\.js"/.test(message)) {
    return new UserError(message.split("\n")[0]!, REINSTALL);
  }
  if (!isSystemError(error) || !/^E[A-Z]+$|^$/.test(code)) return undefined;
  const otherwise = "Check that the path exists, and that you may write there";
  return new UserError(message, remedyFor(error, otherwise));
}

/** Text that does not parse may have been garbled in the store. If not, it is a bug. */
function garbledStore(): UserError | undefined {
  const damage = unlessSystemError(() => damageIn(findHome().state));
  return damage ? new UserError(`The store is damaged: ${damage}`, REPAIR) : undefined;
}
