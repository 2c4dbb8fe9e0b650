import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { outputOf } from "../support/process.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";
import { transcript } from "../support/transcripts.ts";
import { BROWSER, type Browser, launchBrowser, type Page } from "./browser.ts";
import { reply, writeFiles } from "./support.ts";

const SCRIPT = '"><script>console.error(1)</script><img src=x>';

/** Writes a page and opens it. `troubles` gets every other request, and all that it logs or throws. */
async function open(
  box: Sandbox,
  browser: Browser,
  troubles: string[],
  ...flags: string[]
): Promise<Page> {
  const path = join(box.root, `${crypto.randomUUID()}.html`);
  outputOf(await box.compound("report", "--html", path, ...flags), "compound report");
  const url = pathToFileURL(path).href;
  const page = await browser.newPage();
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  await page.goto(url);
  return page;
}

Deno.test({
  name: "the page, in Chromium",
  ignore: BROWSER === undefined && !Deno.env.get("CI"),
  async fn(t) {
    await using box = await sandbox();
    await using browser = await launchBrowser(box);
    const troubles: string[] = [];
    const sample = await open(box, browser, troubles, "--sample");

    await t.step("draws every report and its charts", async () => {
      assert.deepEqual(await sample.locator("nav a").allTextContents(), [
        "Summary",
        "Themes",
        "Lessons",
        "Skills",
        "Forges",
        "Gates",
        "Usage",
        "Standing context",
      ]);
      for (
        const title of ["Cost by day", "rule kept", "lesson kept", "From candidate to outcome"]
      ) {
        const shape = await sample.locator("figure", { hasText: title }).locator("rect").first()
          .boundingBox();
        assert(shape && shape.width > 1 && shape.height > 1, title);
      }
    });

    await t.step("follows the colour scheme, and fits a narrow screen", async () => {
      const background = "getComputedStyle(document.body).backgroundColor";
      const light = await sample.evaluate(background);
      await sample.emulateMedia({ colorScheme: "dark" });
      await sample.setViewportSize({ width: 340, height: 700 });

      assert.notEqual(await sample.evaluate(background), light);
      assert.equal(await sample.evaluate("document.documentElement.scrollWidth"), 340);
    });

    await t.step("scrolls a wide table to its last column, with the names in sight", async () => {
      await sample.setViewportSize({ width: 390, height: 700 });
      const row = sample.locator("tr", { hasText: "Cache read" }).first();
      const right = async (column: number): Promise<number> => {
        const { x, width } = (await row.locator("th").nth(column).boundingBox())!;
        return x + width;
      };
      const name = await right(0);
      assert(await right(-1) > 390);

      await row.locator("th").last().scrollIntoViewIfNeeded();

      assert(await right(-1) <= 390);
      assert.equal(await right(0), name);
    });

    await t.step("keeps a lesson, a command and a name that hold <script> as text", async () => {
      for (let session = 0; session < 2; session++) {
        const told = transcript({ cwd: box.project })
          .fails("mytool build", `mytool: error: unknown option ${SCRIPT}`)
          .bash("mytool build --tag='<script>'");
        reply(told, { model: SCRIPT, input: 1 }).write(join(box.host, "projects"));
      }
      outputOf(
        await box.compound("lesson", "add", `Avoid \`${SCRIPT}\``, "--error", "unknown option"),
        "lesson add",
      );
      writeFiles(box.project, { ".claude/rules/<script>.md": "Be brief" });

      const page = await open(box, browser, troubles);

      assert.equal(await page.locator("script, img").count(), 0);
      assert.equal(await page.locator("article h3").innerText(), `Avoid ${SCRIPT}`);
      assert.equal(await page.getByRole("cell", { name: SCRIPT }).count(), 1);
      assert.match(await page.locator(".decisions").first().innerText(), /<script>/);
      assert.match(await page.locator(".bars").last().innerText(), /<script>\.md/);
    });

    await t.step("makes no request and logs nothing", () => assert.deepEqual(troubles, []));
  },
});
