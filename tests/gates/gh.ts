/** A stand-in for gh. It is signed in as Me, and `them/tool` and `me/tool` have a policy. */

import { Buffer } from "node:buffer";
import { writeFiles } from "../report/support.ts";
import type { Sandbox } from "../support/sandbox.ts";

/** Answers `gh api` from files, and fails as `gh help exit-codes` says. */
const GH = `#!/bin/sh
echo "$*" >> "$HOME/calls"
[ -e "$HOME/slow" ] && exec sleep 600
[ -e "$HOME/signed-out" ] && { echo 'To get started with GitHub CLI, please run:  gh auth login' >&2; exit 4; }
[ "$1" = api ] && cat "$HOME/api/$2" 2>/dev/null && exit
echo '{"message":"Not Found","status":"404"}'; echo 'gh: Not Found (HTTP 404)' >&2; exit 1
`;

/** Puts it in `~/bin`, and returns the environment in which it is found first. */
export function standInGh(box: Sandbox, policy = "# AI policy\n\nDisclose any use of AI.\n") {
  const content = Buffer.from(policy).toString("base64").replace(/.{1,60}/g, "$&\n");
  const file = JSON.stringify({ type: "file", encoding: "base64", content });
  writeFiles(box.home, {
    "bin/gh": GH,
    "api/user": JSON.stringify({ login: "Me", type: "User" }),
    "api/repos/them/tool/contents/AI_POLICY.md": file,
    "api/repos/me/tool/contents/AI_POLICY.md": file,
  });
  Deno.chmodSync(`${box.home}/bin/gh`, 0o755);
  return { PATH: `${box.home}/bin:${box.env.PATH}` };
}
