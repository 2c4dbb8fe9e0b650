/** What runs before Deno. A probe passes it whatever it says, so it is compared with its sources. */

import { VERSION } from "../../base/version.ts";
import { textAt } from "../../host/session_files.ts";
import { wordLists } from "../../session/live/word_lists.ts";
import { hasWordLists, precheckPath } from "../../store/precheck_files.ts";
import { REINSTALL } from "../install/installed.ts";
import { versionOf } from "../install/release_folder.ts";
import { installedSetup, placeScripts } from "../install/scripts.ts";
import { changesOf } from "../install/step.ts";
import { fail, type Finding, type Installation, orPass } from "./finding.ts";
import { inSoundStore } from "./state.ts";

export function checkPrecheck({ home }: Installation): Finding[] {
  const setup = installedSetup(home);
  // Only a version knows its own scripts and lists.
  if (setup && versionOf(setup.release) !== VERSION) return [];
  const scripts = changesOf(setup ? placeScripts(home, setup) : [])
    .map(({ path }) => fail(`${path} is missing, changed or out of date`, REINSTALL));
  const lists = inSoundStore(home.state, (store) => {
    // For a file that is missing, the script starts Deno.
    const isWrong = hasWordLists(store) && wordLists(store)
      .some(([name, text]) => (textAt(precheckPath(store, "words", name)) ?? text) !== text);
    const message = "The hooks' word lists do not match the lessons, so a lesson may be skipped";
    return orPass(
      isWrong
        ? [fail(message, `Start a new session, or delete ${precheckPath(store, "words")}`)]
        : [],
      "The pre-check knows every lesson",
    );
  });
  return scripts.length > 0 ? scripts : lists;
}
