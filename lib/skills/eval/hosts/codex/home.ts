/**
 * A home for Codex with the person's sign-in and nothing else of theirs. Its own flag for that,
 * `--ignore-user-config`, loses their provider and still loads their AGENTS.md and their skills.
 */

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parse, stringify } from "smol-toml";
import { messageOf, UserError } from "../../../../base/errors.ts";
import { entryAt } from "../../../../base/files/entries.ts";
import { asObject, asText, type JsonObject } from "../../../../base/json.ts";
import { markdownIn, textAt } from "../../../../host/session_files.ts";
import { NETWORK } from "../../../../host/sign_in.ts";
import { variablesLike } from "../../run/process.ts";

/** The settings that say which model answers, and how it is reached. */
const KEPT = /^(?:model|model_providers?|model_reasoning_effort|\w+_base_url|forced_\w+)$/;
const SIGN_IN = /^(?:OPENAI_|AZURE_OPENAI_|AWS_|CODEX_(?:API_KEY|ACCESS_TOKEN|CA_CERTIFICATE)$)/;

export interface Setup {
  config: JsonObject;
  env: Record<string, string>;
  credentials: string;
}

/** What a run needs from the person's own home. */
export function readSetup(): Setup {
  const home = resolve(Deno.env.get("CODEX_HOME") || join(homedir(), ".codex"));
  const kept = Object.entries(readConfig(join(home, "config.toml"))).filter(([key]) =>
    KEPT.test(key)
  );
  const config = Object.fromEntries(kept);
  const named = Object.values(asObject(config.model_providers)).map(asObject)
    .flatMap((
      provider,
    ) => [provider.env_key, ...Object.values(asObject(provider.env_http_headers))]);
  const env = Object.entries(variablesLike(/./))
    .filter(([name]) => named.includes(name) || SIGN_IN.test(name) || NETWORK.test(name));
  return {
    config: { ...config, ...isolation(named.flatMap((name) => asText(name) ?? [])) },
    env: Object.fromEntries(env),
    credentials: join(home, "auth.json"),
  };
}

/** Makes the home in a new folder, and returns the variables that lead Codex to it. */
export function makeHome(folder: string, { config, env, credentials }: Setup): Setup["env"] {
  Deno.mkdirSync(folder, { mode: 0o700 });
  Deno.writeTextFileSync(join(folder, "config.toml"), stringify(config));
  // A link, because a token that Codex renews in a copy would leave the person's own one dead.
  if (entryAt(credentials)) Deno.symlinkSync(credentials, join(folder, "auth.json"));
  return { ...env, CODEX_HOME: folder };
}

function isolation(secretVariables: readonly string[]): JsonObject {
  // Even unlisted, one of these is loaded when a prompt has `$name` in it.
  const ownSkills = markdownIn(join(homedir(), ".agents", "skills"))
    .filter((path) => path.endsWith("/SKILL.md"));
  return {
    approval_policy: "never",
    allow_login_shell: false,
    web_search: "disabled",
    project_root_markers: [],
    analytics: { enabled: false },
    features: { apps: false, hooks: false, memories: false, plugins: false, shell_snapshot: false },
    sandbox_workspace_write: { exclude_slash_tmp: true },
    shell_environment_policy: { ignore_default_excludes: false, exclude: secretVariables },
    skills: {
      include_instructions: false,
      bundled: { enabled: false },
      config: ownSkills.map((path) => ({ path, enabled: false })),
    },
  };
}

function readConfig(path: string): JsonObject {
  try {
    return parse(textAt(path) ?? "");
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    const [fault] = messageOf(error).split("\n");
    throw new UserError(`${path}: ${fault}`, "Correct it, and see that `codex` starts");
  }
}
