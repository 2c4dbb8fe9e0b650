import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { type Pin, pinnedPackage } from "../support/pinned_package.ts";
import type { Sandbox } from "../support/sandbox.ts";

/** Not in deno.lock, since `deno task` downloads all of that for anyone who runs the product. */
const PLAYWRIGHT: Pin = {
  name: "playwright-core",
  version: "1.64.1",
  integrity: {
    any:
      "sha512-BC4s8y6SEVA6Q1rSxZTto8hI1KUI3xXlHGZgvGqP4IqPdI/a6FX9H29IDNz7vKo9l21b6LfYosScPL6M3xxyDQ==",
  },
};

/** The parts of Playwright that the tests use. */
export interface Browser extends AsyncDisposable {
  newPage(): Promise<Page>;
}

export interface Page extends Pick<Locator, "locator"> {
  on(event: "request", listener: (request: { url(): string }) => void): void;
  on(event: "console", listener: (message: { text(): string }) => void): void;
  on(event: "pageerror", listener: (error: Error) => void): void;
  goto(url: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  emulateMedia(options: { colorScheme: "light" | "dark" }): Promise<void>;
  setViewportSize(size: { width: number; height: number }): Promise<void>;
  getByRole(role: string, options: { name: string }): Locator;
}

interface Locator {
  locator(selector: string, options?: { hasText: string }): Locator;
  first(): Locator;
  last(): Locator;
  nth(index: number): Locator;
  count(): Promise<number>;
  innerText(): Promise<string>;
  allTextContents(): Promise<string[]>;
  boundingBox(): Promise<Record<"x" | "y" | "width" | "height", number> | null>;
  scrollIntoViewIfNeeded(): Promise<void>;
}

/** Chromium or Chrome, if there is one on PATH. */
export const BROWSER: string | undefined = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (Deno.env.get("PATH") ?? "").split(delimiter).map((dir) => join(dir, name)))
  .find((path) => existsSync(path));

/** Starts it with none of its own traffic, so that every request is the page's. */
export async function launchBrowser(box: Pick<Sandbox, "env">): Promise<Browser> {
  if (!BROWSER) throw new Error("This test needs chromium on PATH");
  const { chromium } = createRequire(import.meta.url)(await pinnedPackage(PLAYWRIGHT));
  return await chromium.launch({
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
