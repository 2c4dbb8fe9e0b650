import assert from "node:assert/strict";
import { cpSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Installed } from "../support/installed.ts";
import { CCUSAGE, installCcusage } from "./ccusage.ts";
import type { Data } from "./data/folder.ts";
import { begin } from "./data/history.ts";
import { Random } from "./data/random.ts";
import { work } from "./data/steps.ts";
import type { Trial } from "./measure.ts";
import { compound, resetStore } from "./product.ts";
import type { Row, Table } from "./table.ts";

/** About half a megabyte, the mean size of a session. */
const STEPS_OF_ADDED_SESSION = 45;

/** The scan rows. Both programs read the same files, in the host's directory. */
export async function scanTable(box: Installed, data: Data): Promise<Table> {
  const r = new Random(3);
  const projects = join(box.host, "projects");
  const ccusage = await installCcusage(box.root);
  linkFiles(data.history, projects);

  const learn = (expectedBytes: number): Trial => ({
    ...compound(box, "learn", "--json"),
    verify({ stdout }) {
      const { scanned, candidates, counts } = JSON.parse(stdout);
      assert.equal(scanned.bytes, expectedBytes);
      assert(candidates.length > 0 && counts.prompts > 0);
    },
  });
  const firstLearn = (store?: string) => () => {
    resetStore(box, store);
    return learn(transcriptsIn(projects).reduce((sum, file) => sum + sizeOf(projects, file), 0));
  };

  const addSession = (): string =>
    work(begin(r, { cwd: data.checkouts[0]! }), r, STEPS_OF_ADDED_SESSION).write(projects);

  const usage = (...flags: string[]): Trial => ({
    ...compound(box, "report", "usage", "--json", ...flags),
    verify: ({ stdout }) => assert(JSON.parse(stdout).totals.outputTokens > 0),
  });

  const rows: Row[] = [
    { work: "First learn, empty store", ratio: 2.5, megabytes: 250, contender: firstLearn() },
    {
      work: "First learn, full store",
      ratio: 3,
      megabytes: 250,
      contender: firstLearn(data.store),
    },
    {
      // This goes on from the store that the row above leaves.
      work: "The same again, one session added",
      ratio: 0.25,
      contender: () => {
        addSession();
        return {
          ...compound(box, "learn"),
          verify: ({ stdout }) => assert.match(stdout, /^Read .* of 1 transcript\./m),
        };
      },
    },
    ...[data.store, undefined].map((store): Row => ({
      work: `First report usage --all, ${store ? "full" : "empty"} store`,
      ratio: 1.5,
      megabytes: 250,
      contender: () => {
        resetStore(box, store);
        return usage("--all");
      },
    })),
    ...[[], ["--all"]].map((flags): Row => ({
      work: `${["report usage", ...flags].join(" ")}, one session added`,
      ratio: 0.25,
      contender: () => {
        addSession();
        return usage(...flags);
      },
    })),
  ];

  const baseline: Row = {
    work: `ccusage ${CCUSAGE.version} daily --offline`,
    contender: () => ({
      command: [ccusage, ["daily", "--offline", "--json"]],
      env: box.env,
      cwd: box.project,
      verify: ({ stdout }) => assert(JSON.parse(stdout).totals.outputTokens > 0),
    }),
  };
  return { baseline, rows, rounds: 7 };
}

const transcriptsIn = (folder: string) => globSync("**/*.jsonl", { cwd: folder });
const sizeOf = (...path: string[]) => Deno.statSync(join(...path)).size;

/** Fills a folder with the transcripts of another, so that adding to it leaves that one as it is. */
function linkFiles(from: string, to: string): void {
  Deno.mkdirSync(to, { recursive: true });
  if (Deno.statSync(from).dev !== Deno.statSync(to).dev) {
    return cpSync(from, to, { recursive: true });
  }
  for (const file of transcriptsIn(from)) {
    Deno.mkdirSync(dirname(join(to, file)), { recursive: true });
    Deno.linkSync(join(from, file), join(to, file));
  }
}
