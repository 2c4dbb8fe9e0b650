/** What the host needs in order to reach a model, picked out of the rest of the person's setup. */

import { join } from "node:path";
import { findHome } from "../base/home.ts";
import { asObject, asText, type JsonObject } from "../base/json.ts";
import { objectAt } from "./session_files.ts";

/** What any program needs in order to get through a proxy. */
export const NETWORK = /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

const VARIABLES = [
  /^(ANTHROPIC|AWS|AZURE|GOOGLE|GCLOUD|CLOUDSDK|CLOUD_ML|VERTEX)_/,
  /^CLAUDE_CODE_(USE_|SKIP_\w+_AUTH$|OAUTH_|CLIENT_|API_KEY_HELPER_|MAX_RETRIES$)/,
  /^CLAUDE_CODE_DISABLE_(NONESSENTIAL_TRAFFIC|EXPERIMENTAL_BETAS)$/,
  /^(CLAUDE_CONFIG_DIR|CLAUDE_CODE_GIT_BASH_PATH|API_TIMEOUT_MS)$/,
  /^(DO_NOT_TRACK|DISABLE_(TELEMETRY|ERROR_REPORTING|PROMPT_CACHING))$/,
  NETWORK,
];

const SETTINGS = [
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  "forceLoginMethod",
  "forceLoginOrgUUID",
];

export interface SignIn {
  settings: JsonObject;
  env: Record<string, string>;
}

/** From the environment and the user's settings. A subscription is found through HOME instead. */
export function currentSignIn(): SignIn {
  const user = objectAt(join(findHome().host, "settings.json"));
  const settings = Object.entries(user).filter(([key]) => SETTINGS.includes(key));
  // A helper may name a variable of its own, as in `vault read $KEY_PATH`.
  const named = new Set(settings.flatMap(([, command]) => asText(command)?.match(/\w+/g) ?? []));
  const env = Object.entries({ ...Deno.env.toObject(), ...asObject(user.env) })
    .filter(([name]) => named.has(name) || VARIABLES.some((pattern) => pattern.test(name)))
    .map(([name, value]) => [name, String(value)]);
  return { settings: Object.fromEntries(settings), env: Object.fromEntries(env) };
}
