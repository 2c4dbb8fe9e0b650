/**
 * Installs compound into Claude Code. It is `compound install`, for before there is a `compound`.
 *
 * ```sh
 * deno run -A install.ts --dry-run
 * ```
 *
 * @module
 */

import { run } from "./cli/run.ts";

if (import.meta.main) Deno.exit(await run(["install", ...Deno.args]));
