/** The folder that a journey happens in, and the record of all that is run there. */

import { delimiter, dirname, join } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { findProgram } from "../../../lib/host/program.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { hostBinary } from "../../support/host/mod.ts";
import type { Finished, RunOptions } from "../../support/process.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";

export interface Options {
  out: string;
  model: "scripted" | "live" | "none";
  /** The model that live sessions ask for. */
  modelName?: string;
  timeoutSeconds: number;
  only?: number[];
}

export interface Stage {
  options: Options;
  box: Sandbox;
  bin: string;
  /** The path of `claude`, unless no step needs it. */
  claude?: string;
  /** Live sessions need the person's own directory, because the throwaway one is logged out. */
  ambientLogin: boolean;
  /** What the present step has run, as a terminal would show it. */
  shown: string[];
  /** Shows a command with an excerpt of its output, and keeps all of it under `logs/`. */
  note(command: string, finished: Finished, excerpt?: string): void;
  run(program: string, args: string[], options?: RunOptions): Promise<Finished>;
  /** Runs the installed command. */
  compound(...args: string[]): Promise<Finished>;
}

export async function setStage(options: Options): Promise<Stage> {
  const box = await sandbox({ folder: options.out });
  const [bin, logs] = [join(box.home, ".local", "bin"), join(box.root, "logs")];
  Deno.mkdirSync(logs);
  const claude = await claudeFor(options.model);
  box.env.PATH = [bin, ...claude ? [dirname(claude)] : [], box.env.PATH].join(delimiter);
  let count = 0;

  const stage: Stage = {
    options,
    box,
    bin,
    claude,
    ambientLogin: false,
    shown: [],
    note(command, { code, stdout, stderr }, excerpt = stdout + stderr) {
      const log = `${String(++count).padStart(2, "0")}.log`;
      Deno.writeTextFileSync(join(logs, log), `$ ${command}\n${stdout}${stderr}\nexit ${code}\n`);
      stage.shown.push(`$ ${command}`, ...shortened(excerpt), `[exit ${code}, logs/${log}]`);
    },
    async run(program, args, more) {
      const signal = AbortSignal.timeout(options.timeoutSeconds * 1000);
      const finished = await box.run(program, args, { ...more, signal });
      const name = program.slice(program.lastIndexOf("/") + 1);
      stage.note([name, ...args].map(shellWord).join(" "), finished, readable(finished));
      return finished;
    },
    compound: (...args) => stage.run(join(bin, "compound"), args),
  };
  return stage;
}

async function claudeFor(model: Options["model"]): Promise<string | undefined> {
  if (model === "none") return undefined;
  if (model === "scripted") return await hostBinary();
  const own = findProgram("claude");
  if (own) return own;
  throw new UserError("`claude` is not on PATH", "Add Claude Code's folder to PATH");
}

/** What a program reads stays in the log. The decisive line quotes what matters of it. */
function readable({ stdout, stderr }: Finished): string {
  return (stdout.startsWith("{") ? `(${stdout.length} characters of JSON)\n` : stdout) + stderr;
}

function shortened(output: string): string[] {
  const lines = output.split("\n").filter((line) => line.trim() !== "")
    .map((line) => line.length > 160 ? `${line.slice(0, 159)}…` : line);
  return lines.length > 30 ? [...lines.slice(0, 14), "…", ...lines.slice(-15)] : lines;
}
