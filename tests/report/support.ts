/** A history and a store for reports that are made in this process. */

import { dirname, join } from "node:path";
import type { ReportInputs } from "../../cli/report/report.ts";
import type { Filter } from "../../lib/learn/mining/overview.ts";
import { scan } from "../../lib/learn/scan/scan.ts";
import { type UsageReport, usageReport } from "../../lib/report/usage.ts";
import { openStore } from "../../lib/store/open.ts";
import { NO_PRICES, readSettings } from "../../lib/store/settings/settings.ts";
import type { Store } from "../../lib/store/store.ts";
import { type Transcript, transcript, type TranscriptOptions } from "../support/transcripts.ts";

/** $3 for a million tokens in, $15 out, and $0.30 from the cache. */
export const SONNET = "claude-sonnet-4-5-20250929";

export interface Desk extends Disposable {
  root: string;
  project: string;
  projects: string;
  store: Store;
  sources: ReportInputs;
  begin(options?: Partial<TranscriptOptions>): Transcript;
  /** Scans, and reports on usage. */
  usage(filter?: Filter, prices?: string): Promise<UsageReport>;
}

export function desk(): Desk {
  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "compound-" }));
  const [host, project] = [join(root, ".claude"), join(root, "shop")];
  const [projects, state] = [join(host, "projects"), join(host, "compound", "state")];
  Deno.mkdirSync(project);
  const store = openStore(state);
  return {
    root,
    project,
    projects,
    store,
    sources: {
      stores: { index: store, own: store },
      transcripts: projects,
      filter: {},
      flags: { history: [], filter: [] },
      installed: false,
      all: true,
      launch: { host, user: root, directory: project, root: project, project, env: {} },
      settings: readSettings(state),
    },
    begin: (options) => transcript({ cwd: project, ...options }),
    async usage(filter = {}, prices = NO_PRICES) {
      await scan(store, [projects]);
      return usageReport(store, filter, prices);
    },
    [Symbol.dispose]() {
      store[Symbol.dispose]();
      Deno.removeSync(root, { recursive: true });
    },
  };
}

export interface Message {
  id?: string;
  model?: string;
  at?: number | string;
  input?: number;
  output?: number;
  read?: number;
  write?: number;
  /** Whether what it writes is kept for an hour. */
  hour?: boolean;
  /** More fields of its `usage`, and of its record. */
  usage?: object;
  record?: object;
  content?: object[];
}

/** Adds one record for each message, with exactly these tokens. */
export function reply(told: Transcript, ...messages: Message[]): Transcript {
  for (
    const { id, model = SONNET, at, input = 0, output = 0, read = 0, write = 0, hour, ...more }
      of messages
  ) {
    told.record({
      message: {
        id: id ?? `msg_${crypto.randomUUID()}`,
        type: "message",
        role: "assistant",
        model,
        content: more.content ?? [{ type: "text", text: "Done." }],
        usage: {
          input_tokens: input,
          cache_creation_input_tokens: write,
          cache_read_input_tokens: read,
          output_tokens: output,
          cache_creation: { ephemeral_1h_input_tokens: hour ? write : 0 },
          ...more.usage,
        },
      },
      type: "assistant",
      ...more.record,
      ...at !== undefined && { timestamp: new Date(at).toISOString() },
    });
  }
  return told;
}

export function writeFiles(root: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(root, name)), { recursive: true });
    Deno.writeTextFileSync(join(root, name), text);
  }
}
