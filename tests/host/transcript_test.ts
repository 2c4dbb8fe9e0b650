import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import type { Event } from "../../lib/base/event.ts";
import { eventFromPayload } from "../../lib/host/payload.ts";
import { INDEXED, TranscriptReader, type Wanted } from "../../lib/host/transcript.ts";
import { payloads } from "../support/payloads.ts";
import { seeded } from "../support/property.ts";
import { type Transcript, transcript } from "../support/transcripts.ts";

/** The events of a transcript, and how many of its lines had to be parsed. */
function read(story: Transcript, { skim = true, wanted = INDEXED } = {}) {
  const events: Event[] = [];
  let parsed = 0;
  const reader = new TranscriptReader(
    { session: "", agent: "", cwd: "", at: 0 },
    (event) => events.push(event),
    wanted,
  );
  for (const line of `${story}`.split("\n")) {
    const raw = skim ? Buffer.from(line).toString("latin1") : "";
    reader.read({ raw, decode: () => (parsed++, line) });
  }
  reader.finish();
  assert.equal(reader.skippedLines, 0);
  return { events, parsed };
}

const results = (story: Transcript) =>
  read(story).events.filter((event) => event.type === "result");

Deno.test("skimming gives the events that parsing gives, whatever the text imitates", async () => {
  const text = fc.array(fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom(
      '"usage":{"input_tokens":9,',
      '},{"type":"tool_use"',
      '"is_error":true',
      "★",
      "x".repeat(3000),
    ),
  )).map((pieces) => pieces.join(""));
  const step = fc.tuple(fc.nat(9), text);
  let [stories, saved] = [0, 0];

  await fc.assert(
    fc.property(
      fc.array(step),
      fc.option(fc.constant("a1"), { nil: undefined }),
      fc.subarray<Wanted>(["message", "stop", "rewrite", "turn", "context", "provenance"], {
        maxLength: 2,
      }),
      fc.constantFrom<(readonly Wanted[])[]>(INDEXED, INDEXED, ["usage"]),
      (steps, agent, more, base) => {
        const story = transcript({ cwd: "/work", agent });
        for (const [kind, words] of steps) {
          [
            () => story.say(words),
            () => story.think(words),
            () => story.bash(words, words),
            () => story.edit(`file${words.slice(0, 9)}`),
            () => story.tool("Read", { file_path: words, usage: { input_tokens: 1 } }, words),
            () => story.cd(`d${words.slice(0, 5)}`),
            () => story.prompt(words),
            () => story.tool("Read", { file_path: words.slice(0, 9) }, words),
            () => story.fails(words, words),
            () => story.tool("mcp__db__query", { sql: words }, words),
          ][kind]!();
        }
        // What the file tools print is of no use, and not reading it is the point.
        const bare = ({ events }: { events: Event[] }) =>
          events.map((event) => {
            if (event.type !== "result" || event.kind === "shell") return event;
            if (event.kind === "edit" && event.provenance) event.provenance.text = "";
            return { ...event, output: "" };
          });
        const wanted = [...base, ...more];
        const [skimmed, parsed] = [read(story, { wanted }), read(story, { wanted, skim: false })];
        assert.deepEqual(bare(skimmed), bare(parsed));
        stories++;
        saved += parsed.parsed - skimmed.parsed;
      },
    ),
    seeded(200),
  );
  assert(saved > stories, `Only ${saved} lines were skimmed`);
});

Deno.test("a call is the same event from a hook and from a transcript", () => {
  const story = transcript({ cwd: "/work", agent: "a1", start: 5000 }).fails("make", "no\nway", 2);
  const build = payloads({ host: "/host", project: "/work" }, {
    session: story.session,
    agent: "a1",
  });
  const payload = build.failedBash("make", "no\nway", { code: 2, toolUseId: story.toolUseIds[0] });

  assert.deepEqual(eventFromPayload({ ...payload, duration_ms: 40 }, 5040), results(story)[0]);
});

Deno.test("each way in which a call can end is told apart, in old versions too", () => {
  const endings: [string, string, object, string][] = [
    ["2.1.358", "Exit code 1\nboom", {}, "failed"],
    ["1.0.53", "boom: no such thing", {}, "failed"],
    ["2.0.5", "please add the other file first", {}, "refused"],
    ["2.0.5", "sh: boom: not found", {}, "failed"],
    ["2.1.17", "This command requires approval", {}, "refused"],
    ["2.1.358", "Whatever a hook said", { toolDenialKind: "permission-rule" }, "refused"],
    [
      "2.1.358",
      "The user doesn't want to proceed",
      { toolCallEnded: "stopped_during_run" },
      "unfinished",
    ],
    ["2.1.39", "<tool_use_error>Sibling tool call errored</tool_use_error>", {}, "unfinished"],
    ["2.1.358", "Exit code 143\nCommand timed out after 1s", {}, "unfinished"],
    ["1.0.53", "[Request interrupted by user for tool use]", {}, "unfinished"],
  ];
  for (const [version, content, fields, ending] of endings) {
    const story = transcript({ cwd: "/work", version })
      .tool("Bash", { command: "go" }, { content, isError: true, fields: { ...fields } });
    assert.equal(results(story)[0]!.ending, ending, content);
  }
});

Deno.test("subagents that an early version wrote into one file are told apart", () => {
  const story = transcript({ cwd: "/work" });
  const side = (uuid: string, parentUuid: string | null, content: unknown, type = "assistant") =>
    story.record({ type, isSidechain: true, uuid, parentUuid, message: { content } });
  const use = (id: string) => [{ type: "tool_use", id, name: "Bash", input: { command: id } }];
  side("a", null, "One", "user");
  side("b", null, "Two", "user");
  side("a2", "a", use("first"));
  side("b2", "b", use("second"));
  side("a3", "a2", use("third"));

  assert.deepEqual(read(story).events.map(({ agent }) => agent), ["a", "b", "a"]);
});

Deno.test("only what a person typed is a prompt, in the middle of a turn too", () => {
  const queued = (prompt: string, kind: string) => ({
    type: "attachment",
    attachment: { type: "queued_command", prompt, origin: { kind } },
  });
  const story = transcript({ cwd: "/work" }).prompt("typed")
    .record(queued("typed meanwhile", "human")).record(queued("finished", "task-notification"))
    .record({ type: "user", isMeta: true, message: { content: "A skill's body" } })
    .record({
      type: "user",
      message: { content: "<local-command-stdout>hi</local-command-stdout>" },
    });

  assert.deepEqual(read(story).events.map((event) => event.type === "prompt" && event.text), [
    "typed",
    "typed meanwhile",
  ]);
});

Deno.test("a turn stops at its closing message, unless it was interrupted", () => {
  const user = (content: string) => ({ type: "user", message: { content } });
  const story = transcript({ cwd: "/work" })
    .prompt("one").say("Looking.").bash("ls", "a").say("Done.")
    .record({ ...user("Stop hook feedback: run the tests"), isMeta: true }).say("Ran them.")
    .prompt("two").say("Half").record(user("[Request interrupted by user]"))
    .prompt("three").say("Last.");

  const stops = read(story, { wanted: ["stop"] }).events
    .map((event) => event.type === "stop" && [event.closing?.text, event.unsettled]);
  assert.deepEqual(stops, [["Done.", false], ["Ran them.", true], ["Last.", false]]);
});

Deno.test("an edit carries its rewrite only when that is asked for", () => {
  const story = transcript({ cwd: "/work" })
    .tool("Write", { file_path: "/work/a.ts", content: "new text" }, "Written");
  const rewrites = (...wanted: Wanted[]) =>
    read(story, { wanted }).events.map((event) => event.type === "call" && event.rewrite);

  assert.deepEqual(rewrites("call", "rewrite"), ["new text"]);
  assert.deepEqual(rewrites("call"), [undefined]);
});

Deno.test("the host's own words after a declined question are not the person's reason", () => {
  const reasonIn = (said: string) => {
    const content =
      `The user doesn't want to proceed. To tell you how to proceed, the user said:\n${said}`;
    const story = transcript({ cwd: "/work" }).tool("AskUserQuestion", {}, {
      content,
      isError: true,
    });
    return results(story)[0]!.output;
  };

  assert.equal(reasonIn("The user wants to clarify these questions.\n  Ask them."), "");
  assert.equal(reasonIn("The user table needs an index"), "The user table needs an index");
});
