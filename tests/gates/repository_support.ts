/** Sandboxes for the doc, step and policy gates. */

import { Buffer } from "node:buffer";
import { dirname, resolve } from "node:path";
import { type Answer, eventFromPayload } from "../../lib/host/payload.ts";
import { gatesReport } from "../../lib/report/gates.ts";
import { onRepositoryEvent } from "../../lib/session/live/repository_events.ts";
import { readSettings } from "../../lib/store/settings/settings.ts";
import { inCheckout } from "../support/checkout.ts";
import { decodeAnswer } from "../support/fire.ts";
import { type Live, live } from "../support/live.ts";
import { type Payload, payloads } from "../support/payloads.ts";
import { outputOf, type RunOptions } from "../support/process.ts";

export async function gated(settings: Parameters<Live["configure"]>[0]) {
  const box = await live();
  box.configure(settings);

  async function judge(payload: Payload): Promise<Answer | undefined> {
    return await onRepositoryEvent(box.store, eventFromPayload(payload, Date.now())!, {
      settingsOf: (project) => readSettings(box.state, project),
      command: "compound",
      attended: false,
      onError(error) {
        throw error;
      },
    });
  }

  return {
    ...box,
    judge,
    /** Why a command is refused, if it is. Each is the first of its session. */
    refusal: async (command: string, cwd = box.project) =>
      (await judge(payloads(box, { cwd }).beforeBash(command)))?.text,
    /** Runs the hook as a process, with the sandbox's environment. */
    async hook(payload: Payload | string, env?: RunOptions["env"]) {
      const rights = ["-R", "-W=.", "--allow-run", "--allow-env"];
      const args = ["run", "-q", "-c", inCheckout("deno.json"), ...rights];
      const stdin = typeof payload === "string" ? payload : JSON.stringify(payload);
      const options = { cwd: box.state, stdin, env };
      const ended = await box.run(
        Deno.execPath(),
        [...args, inCheckout("hooks/gates.ts")],
        options,
      );
      return decodeAnswer(outputOf(ended, "The hook"), "PreToolUse");
    },
    sh: async (script: string) => outputOf(await box.run("sh", ["-ec", script]), script),
    write(path: string, content: string | Uint8Array = `${crypto.randomUUID()}\n`): string {
      const full = resolve(box.project, path);
      Deno.mkdirSync(dirname(full), { recursive: true });
      Deno.writeFileSync(full, typeof content === "string" ? Buffer.from(content) : content);
      return full;
    },
    /** The ledger's rows, oldest first. */
    rows: () => gatesReport(box.store, {}, box.state).events.reverse(),
  };
}

/** A project whose `main` is on a local remote, with the doc gate on. */
export async function pushable() {
  const box = await gated({ "gates.doc": "block" });
  // The gate's git reads the developer's own config, in which these may differ.
  await box.sh(`git config push.default simple; git config push.autoSetupRemote false
    git init -q --bare -b main ../remote.git; git remote add origin ../remote.git
    git push -qu origin main`);
  return {
    ...box,
    async commit(...paths: string[]) {
      for (const path of paths) box.write(path);
      await box.sh("git add -A; git commit -qm Work");
    },
  };
}
