/** Asking GitHub, through gh, whether a repository has a policy. */

import type { Ended } from "../../base/child.ts";
import { UNATTENDED_GH } from "../../base/gh.ts";
import { asText, parseObject } from "../../base/json.ts";
import { askProgram } from "../programs.ts";

export const POLICY_FILE = "AI_POLICY.md";

/**
 * The text of another owner's policy. Null if there is none, or the repository is the person's own.
 * Undefined if gh cannot tell.
 */
export async function foreignPolicy(
  repository: string,
  deadline: number,
): Promise<string | null | undefined> {
  const get = (endpoint: string): Promise<Ended | undefined> =>
    askProgram(["gh", "api", endpoint, "--hostname", "github.com"], {
      deadline,
      env: { ...UNATTENDED_GH, NO_COLOR: "1" },
    });

  const reply = await get(`repos/${repository}/contents/${POLICY_FILE}`);
  if (reply?.code !== 0) return reply?.stderr.includes("HTTP 404") ? null : undefined;
  // A folder of that name comes as a list.
  const file = parseObject(reply.stdout);
  if (file?.type !== "file") return null;

  const login = asText(parseObject((await get("user"))?.stdout ?? "")?.login);
  if (login === undefined) return undefined;
  if (repository.startsWith(`${login.toLowerCase()}/`)) return null;
  return new TextDecoder().decode(Uint8Array.fromBase64(asText(file.content) ?? ""));
}
