/** Recent activity: when a hook last fired, the errors that hooks logged, and stale forges. */

import { entryAt } from "../../base/files/entries.ts";
import { asText, parseObject } from "../../base/json.ts";
import { DAY_MS } from "../../base/limits.ts";
import { counted, dayOf } from "../../base/text.ts";
import { sessionOfPath, transcriptsFolder } from "../../host/folders.ts";
import { textAt } from "../../host/session_files.ts";
import { findTranscripts } from "../../learn/history/find_transcripts.ts";
import { hookLogPath } from "../../session/live/hook_log.ts";
import { lastFired } from "../../session/live/last_fired.ts";
import { isStale } from "../../skills/forge/forge.ts";
import { activeForges } from "../../skills/forge/records.ts";
import { sessionPlace } from "../../store/project/records.ts";
import { manifestPath } from "../install/manifest.ts";
import { fail, type Finding, type Installation, orPass, pass, warn } from "./finding.ts";
import { inSoundStore } from "./state.ts";

const RECENT_DAYS = 7;
const WHERE_TO_LOOK = "Start a new session, and see that `/hooks` in it lists compound's";

export function checkActivity({ home, launch, release }: Installation): Finding[] {
  return inSoundStore(home.state, (store) => {
    const fired = lastFired(store);
    const installed = release ? entryAt(manifestPath(home))?.mtime?.getTime() : undefined;
    // An install in which no hook has ever fired may be in a directory that the host does not use.
    const hosts = fired === undefined ? [launch.host, `${launch.user}/.claude`] : [launch.host];
    const { files } = findTranscripts(hosts.map(transcriptsFolder));
    const since = Math.max(fired ?? 0, installed ?? 0) || Infinity;
    // A transcript is born at the first prompt, which may come long after the session's start hook.
    const newest = files.at(-1);
    const isKnown = (path: string): boolean =>
      fired !== undefined && !!sessionPlace(store, sessionOfPath(path));
    if (newest && newest.born > since && !isKnown(newest.path)) {
      return [fail(
        `No hook fired in the session that began ${ago(newest.born)}: ${newest.path}`,
        `${WHERE_TO_LOOK}. It must use ${home.host}, without --bare, --safe-mode or --setting-sources`,
      )];
    }
    if (fired === undefined) return [warn("No hook has fired yet", WHERE_TO_LOOK)];
    const active = files.reduce((latest, { modified }) => Math.max(latest, modified), 0);
    const last = `A hook last fired ${ago(fired)}`;
    if (active - fired < DAY_MS) return [pass(last)];
    return [fail(`${last}, but Claude Code was in use ${ago(active)}`, WHERE_TO_LOOK)];
  });
}

export function checkHookErrors({ home }: Installation): Finding[] {
  const log = hookLogPath(home.state);
  const recent = [`${log}.old`, log].flatMap((path) => textAt(path)?.split("\n") ?? [])
    .map((line) => parseObject(line) ?? {})
    .map(({ at, hook, message }) => ({ at: Date.parse(asText(at) ?? ""), hook, message }))
    .filter(({ at }) => Date.now() - at < RECENT_DAYS * DAY_MS);
  const latest = recent.at(-1);
  if (!latest) return [pass(`No hook error in the last ${RECENT_DAYS} days`)];
  return [warn(
    `${counted(recent.length, "hook error")} in the last ${RECENT_DAYS} days. The latest, in the ` +
      `${latest.hook} hook ${ago(latest.at)}: ${latest.message}`,
    `Read ${log} and any .old beside it, and delete them once the cause is put right`,
  )];
}

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${counted(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")} ago`;
}

export function checkForges({ home }: Installation): Finding[] {
  return inSoundStore(home.state, (store) => {
    const active = activeForges(store);
    return orPass(
      active.filter((forge) => isStale(forge, Date.now())).map(({ name, step, steps, updated }) =>
        warn(
          `The forge "${name}" is stale: at step ${step} of ${steps} since ${dayOf(updated)}`,
          "Go on with it, or close it with `compound forge reap`",
        )
      ),
      `${counted(active.length, "forge")} active, none stale`,
    );
  });
}
