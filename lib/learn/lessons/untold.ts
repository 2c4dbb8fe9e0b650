/** Changes that were made from inside a session wait here until the person has been told of them. */

import { oneLine, shorten } from "../../base/text.ts";
import { shellWord } from "../../host/wiring.ts";
import type { Store } from "../../store/store.ts";

interface Detail {
  id: string;
  tier: string;
  text: string;
  skill: string;
}

/** For each kind of ledger row: what was done, and the arguments of the command that undoes it. */
const TOLD: Record<string, (detail: Detail) => [string, string]> = {
  lesson_added: ({ id, tier, text }) => [`kept a ${tier}: ${brief(text)}`, `lesson remove ${id}`],
  lesson_edited: ({ id, text }) => [`changed a lesson to: ${brief(text)}`, `lesson edit ${id}`],
  lesson_moved: ({ id, tier, text }) => [`made a ${tier} of: ${brief(text)}`, `lesson move ${id}`],
  done: installed,
  install: installed,
};

const LONGEST_TEXT = 300;
const MOST_LINES = 10;

function installed({ skill }: Detail): [string, string] {
  return [`installed the skill "${skill}".`, `skill retire ${shellWord(skill)} --why unwanted`];
}

function brief(text: string): string {
  return `"${shorten(oneLine(text), LONGEST_TEXT).replace(/\.$/, "")}".`;
}

/** Until the result is disposed of, what this connection keeps is noted as kept in `session`. */
export function noteChangesBy(store: Store, session: string): Disposable {
  store.run("CREATE TEMP TABLE acting AS SELECT ? AS session", session);
  store.run(
    `CREATE TEMP TRIGGER untold AFTER INSERT ON main.ledger
     WHEN NEW.kind IN ('${Object.keys(TOLD).join("', '")}')
     BEGIN REPLACE INTO meta SELECT 'untold:' || NEW.id, session FROM acting; END`,
  );
  return { [Symbol.dispose]: () => store.exec("DROP TRIGGER untold; DROP TABLE acting") };
}

/**
 * The lines that tell the person what `session` has kept. If someone is watching, they also tell
 * what unwatched sessions kept, as nobody may have read those.
 */
export function tellChanges(
  store: Store,
  session: string,
  { attended, command }: { attended: boolean; command: string },
): string | undefined {
  const due = "key GLOB 'untold:*' AND (value = ?1 OR (?2 AND value = ''))";
  const values = [session, Number(attended)];
  if (!store.get(`SELECT 1 FROM meta WHERE ${due}`, ...values)) return undefined;
  const rows = store.transaction(() => {
    const untold = store.all<{ kind: string; detail: string }>(
      `SELECT kind, detail FROM ledger
       WHERE id IN (SELECT CAST(substr(key, 8) AS INTEGER) FROM meta WHERE ${due}) ORDER BY id`,
      ...values,
    );
    store.run(
      `${attended ? "DELETE FROM meta" : "UPDATE meta SET value = ''"} WHERE ${due}`,
      ...values,
    );
    return untold;
  });
  const lines = rows.flatMap(({ kind, detail }) => {
    const [done, undo] = TOLD[kind]?.(JSON.parse(detail)) ?? [];
    return done ? `A session ${done} Undo: \`${command} ${undo}\`` : [];
  });
  const more = lines.splice(MOST_LINES).length;
  if (more > 0) lines.push(`And ${more} more. See \`${command} lesson list\`.`);
  return lines.join("\n");
}
