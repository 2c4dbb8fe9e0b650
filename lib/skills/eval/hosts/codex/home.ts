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
import type { Unavailable } from "../host.ts";

/** The settings that say which model answers, and how it is reached. */
const KEPT = /^(?:model|model_providers?|model_reasoning_effort|\w+_base_url|forced_\w+)$/;
const SIGN_IN = /^(?:OPENAI_|AZURE_OPENAI_|AWS_|CODEX_(?:API_KEY|ACCESS_TOKEN|CA_CERTIFICATE)$)/;

export interface Setup {
  config: JsonObject;
  env: Record<string, string>;
  credentials: string;
}

/** Codex files a keyring entry under the path of its home, so another home cannot find it. */
const IN_KEYRING =
  "Codex keeps your sign-in in the keyring, where a run's own home cannot reach it. " +
  "Run `codex login -c cli_auth_credentials_store=file`, or set CODEX_API_KEY";

/** What a run needs from the person's own home, or why it could not sign in. */
export function readSetup(): Setup | Unavailable {
  const home = resolve(Deno.env.get("CODEX_HOME") || join(homedir(), ".codex"));
  const own = readConfig(join(home, "config.toml"));
  const config = Object.fromEntries(Object.entries(own).filter(([key]) => KEPT.test(key)));
  const credentials = join(home, "auth.json");
  if (signsInByKeyring(own) && !entryAt(credentials)) return { unavailable: IN_KEYRING };
  const named = Object.values(asObject(config.model_providers)).map(asObject)
    .flatMap((
      provider,
    ) => [provider.env_key, ...Object.values(asObject(provider.env_http_headers))]);
  const env = Object.entries(variablesLike(/./))
    .filter(([name]) => named.includes(name) || SIGN_IN.test(name) || NETWORK.test(name));
  return {
    config: { ...config, ...isolation(named.flatMap((name) => asText(name) ?? [])) },
    env: Object.fromEntries(env),
    credentials,
  };
}

function signsInByKeyring(config: JsonObject): boolean {
  const { cli_auth_credentials_store: store, model_provider: name = "openai" } = config;
  const provider = asObject(asObject(config.model_providers)[String(name)]);
  return (store === "keyring" || store === "auto") &&
    (name === "openai" || provider.requires_openai_auth === true) &&
    !Deno.env.get("CODEX_API_KEY") && !Deno.env.get("CODEX_ACCESS_TOKEN");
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
