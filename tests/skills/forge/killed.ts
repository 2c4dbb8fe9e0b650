/** Runs the CLI, and dies by SIGKILL just before its nth rename, removal or commit. */

import { run } from "../../../cli/run.ts";
import { Store } from "../../../lib/store/store.ts";

const [nth, ...argv] = Deno.args;
let left = Number(nth);

function dieBefore(owner: object, method: string, counts = (_first: unknown) => true) {
  const original = Reflect.get(owner, method);
  Reflect.set(owner, method, function (this: unknown, ...args: unknown[]) {
    if (counts(args[0]) && --left === 0) Deno.kill(Deno.pid, "SIGKILL");
    return original.apply(this, args);
  });
}

dieBefore(Deno, "renameSync");
dieBefore(Deno, "removeSync");
dieBefore(Store.prototype, "exec", (sql) => sql === "COMMIT");
Deno.exit(await run(argv));
