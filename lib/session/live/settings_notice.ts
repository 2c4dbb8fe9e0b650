import { parentOf } from "../../base/paths.ts";
import { shortId } from "../../base/short_id.ts";
import { oneLine, shorten } from "../../base/text.ts";
import { isTaken, takeOnce } from "../../store/once.ts";
import { recordedPlace } from "../../store/project/records.ts";
import { ignoredSettings } from "../../store/settings/ignored.ts";
import { readSettingsObject } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";

/** Tells the person, once a session, of what is in their settings file to no effect. */
export function announceIgnoredSettings(
  store: Store,
  session: string,
  command: string,
): string | undefined {
  const origin = { session, agent: "", cwd: "", at: 0 };
  const file = readSettingsObject(parentOf(store.path));
  const project = file?.projects ? recordedPlace(store, origin)?.project : undefined;
  const [first] = file ? ignoredSettings(file, project) : ["its file cannot be read as JSON"];
  if (first === undefined) return undefined;
  const key = `settings:${shortId(first)}`;
  if (isTaken(store, origin, key) || !takeOnce(store, origin, key)) return undefined;
  const fault = shorten(oneLine(first), 200);
  return `compound uses a default in place of a setting: ${fault}. See \`${command} config list\`.`;
}
