import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import type { Sandbox } from "../support/sandbox.ts";

/** Chromium or Chrome, if there is one on PATH. */
export const BROWSER: string | undefined = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (Deno.env.get("PATH") ?? "").split(delimiter).map((dir) => join(dir, name)))
  .find((path) => existsSync(path));

/** Starts it with none of its own traffic, so that every request is the page's. */
export function launchBrowser(box: Pick<Sandbox, "env">): Promise<Browser> {
  if (!BROWSER) throw new Error("This test needs chromium on PATH");
  return chromium.launch({
    executablePath: BROWSER,
    env: box.env,
    // As root Chromium does not start with its sandbox.
    chromiumSandbox: Deno.uid() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
