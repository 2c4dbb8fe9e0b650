import assert from "node:assert/strict";
import { runChild } from "../../../lib/base/child.ts";
import { run } from "../../support/process.ts";

// In each test a grandchild holds the output open, so a run that ends at all has taken it along.

Deno.test("a timeout ends a child and its grandchild, even one that ignores SIGTERM", async () => {
  await assert.rejects(
    runChild("The sleeper", ["/bin/sh", "-c", "(trap '' TERM; sleep 3600) & wait"], {
      timeoutMs: 200,
    }),
    /The sleeper did not end within 0\.2 s/,
  );
});

Deno.test("Ctrl-C ends a child and its grandchild, and is reported", async () => {
  const script = `
    import { runChild } from "${import.meta.resolve("../../../lib/base/child.ts")}";
    await runChild("The sleeper", ["/bin/sh", "-c", "sleep 3600 & kill -INT $PPID; wait"], {
      attached: true,
    }).catch((error) => Deno.exit(error.exitCode));`;

  const { code } = await run(Deno.execPath(), ["eval", script], { env: Deno.env.toObject() });

  assert.equal(code, 130);
});

Deno.test("a timeout is reported as such when the child leaves nothing behind", async () => {
  await assert.rejects(runChild("sleep", ["sleep", "3600"], { timeoutMs: 1 }), /did not end/);
});
