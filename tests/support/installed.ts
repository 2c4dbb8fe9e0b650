import { prebuilt } from "./built_release.ts";
import { type Fired, fireHooks, type FireOptions } from "./fire.ts";
import { type Payload, type Payloads, payloads } from "./payloads.ts";
import { outputOf } from "./process.ts";
import { type Sandbox, sandbox, type SandboxOptions } from "./sandbox.ts";

/** A sandbox in which compound is installed. */
export interface Installed extends Sandbox {
  /** Builds the payloads of one session in the project. */
  payloads: Payloads;
  /** Runs the hooks that the settings wire for a payload, as the host would. */
  fire(payload: Payload, options?: FireOptions): Promise<Fired>;
}

/** Creates a sandbox and runs the real installer in it. */
export async function installed(options?: SandboxOptions): Promise<Installed> {
  await using untilInstalled = new AsyncDisposableStack();
  const box = untilInstalled.use(await sandbox(options));
  const installer = ["run", "-A", await prebuilt(), "install", "--yes"];
  outputOf(await box.run(Deno.execPath(), installer), "The installer");
  untilInstalled.move();
  return {
    ...box,
    payloads: payloads(box),
    fire: (payload, options) => fireHooks(box, payload, options),
  };
}
