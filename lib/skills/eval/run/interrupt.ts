import { INTERRUPTED, onInterrupt } from "../../../base/child.ts";
import { UserError } from "../../../base/errors.ts";

/** Until it is disposed, Ctrl-C aborts the signal instead of ending this process at once. */
export function listenForInterrupt(): Disposable & { signal: AbortSignal } {
  const controller = new AbortController();
  const next = "Give the same command again, and it goes on from there";
  const abort = (): void =>
    controller.abort(new UserError("The run was interrupted", next, INTERRUPTED));
  return { ...onInterrupt(abort), signal: controller.signal };
}
