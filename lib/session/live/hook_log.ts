import { messageOf } from "../../base/errors.ts";
import { HOOK_LOG_BYTES } from "../../base/limits.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine, shorten } from "../../base/text.ts";
import { readForgotten } from "../../store/forgotten.ts";

export function hookLogPath(state: string): string {
  return `${state}/hooks.log`;
}

/** Notes why a hook gave up. A full log becomes the one older log, so the two stay small. */
export function logHookError(state: string, hook: string, error: unknown): void {
  const path = hookLogPath(state);
  try {
    const masked = maskSecrets(messageOf(error));
    const message = shorten(oneLine(readForgotten(state)?.(masked) ?? masked), 300);
    const line = `${JSON.stringify({ at: new Date().toISOString(), hook, message })}\n`;
    Deno.writeTextFileSync(path, line, { append: true, mode: 0o600 });
    if (Deno.statSync(path).size > HOOK_LOG_BYTES) Deno.renameSync(path, `${path}.old`);
  } catch {
    // The log cannot be written, so the error is dropped.
  }
}
