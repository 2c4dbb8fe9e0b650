/** Secrets that an earlier version wrote to the person's files. Masking the store leaves those. */

import { unlessSystemError } from "../../base/files/unless.ts";
import { MASK, maskPrompt, maskSecrets } from "../../base/secrets.ts";
import { oneLine } from "../../base/text.ts";
import { allLessons } from "../../learn/lessons/catalog.ts";
import type { Lesson } from "../../learn/lessons/lesson.ts";
import { escapeNote } from "../../learn/lessons/notes.ts";
import { type Finding, type Installation, orPass, warn } from "./finding.ts";
import { inSoundStore } from "./state.ts";

export function checkSecrets({ home }: Pick<Installation, "home">): Finding[] {
  return inSoundStore(home.state, (store) =>
    orPass(
      allLessons(store).filter(isUnmaskedInFile).map(({ id, file }) =>
        warn(
          `Lesson ${id} in ${file} still has what looks like a secret`,
          "Take it out of the file and its name. If that was ever committed, change the secret",
        )
      ),
      "No lesson's file has a secret that the store has masked",
    ));
}

function isUnmaskedInFile({ text, tier, file }: Lesson): boolean {
  if (file === null || !text.includes(MASK)) return false;
  const written = unlessSystemError(() => Deno.readTextFileSync(file)) ?? "";
  const masked = tier === "note" ? escapeNote(text) : oneLine(text);
  const says = (content: string): boolean => oneLine(content).includes(masked);
  return !says(written) && [maskSecrets, maskPrompt].some((mask) => says(mask(written)));
}
