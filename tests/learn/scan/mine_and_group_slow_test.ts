import assert from "node:assert/strict";
import { join } from "node:path";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { listThemes, updateThemes } from "../../../lib/learn/queue/themes.ts";
import { mineAndGroup, PROMPTS_FOR_WORKER } from "../../../lib/learn/scan/mine_and_group.ts";
import { scan } from "../../../lib/learn/scan/scan.ts";
import { openStore } from "../../../lib/store/open.ts";
import { writePrompts } from "../../bench/data/prompts.ts";
import { sandbox } from "../../support/sandbox.ts";
import { npmThenPnpm } from "../../support/stories.ts";

Deno.test("two threads find the themes and candidates that one finds", async () => {
  await using box = await sandbox();
  const projects = join(box.root, "projects");
  writePrompts(projects, "/code/shop", PROMPTS_FOR_WORKER);
  npmThenPnpm({ cwd: "/code/blog" }).prompt("publish the draft").write(projects);

  const [alone, shared] = await Array.fromAsync([false, true], async (isShared) => {
    using store = openStore(join(box.root, `shared-${isShared}`));
    const stores = { index: store, own: store };
    await scan(store, [projects]);
    if (isShared) await mineAndGroup(stores);
    else {
      mine(store);
      updateThemes(stores);
    }
    return {
      themes: listThemes(stores),
      candidates: store.all("SELECT id, caught FROM candidates"),
      progress: store.all("SELECT DISTINCT project, progress FROM prompts ORDER BY project"),
    };
  });

  assert(alone!.themes.length > 0 && alone!.candidates.length > 0 && alone!.progress.length === 2);
  assert.deepEqual(shared, alone);
});
