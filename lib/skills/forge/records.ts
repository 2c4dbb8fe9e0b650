/** The table of forges. The status line reads it every second, so what it asks for goes by an index. */

import { wakeStatusLine } from "../../store/precheck_files.ts";
import type { Store } from "../../store/store.ts";
import { type Forge, LINGER_MS, UNTRIED_MS, type UntriedSkill } from "./forge.ts";

const UNTRIED = `SELECT id, name, project, session, skill, closed FROM forges
  WHERE status = 'done' AND settled IS NULL AND closed > ?`;

/** The running forges and those that were done or failed in the last minute, oldest first. */
export function forgesToShow(store: Store, now: number): Forge[] {
  return store.all<Forge>(
    `SELECT * FROM forges WHERE closed IS NULL
     UNION ALL
     SELECT * FROM forges AS own WHERE closed > ? AND status != 'cleared'
       AND rowid = (SELECT max(rowid) FROM forges WHERE name = own.name)
     ORDER BY started, id`,
    now - LINGER_MS,
  );
}

/** The running forges, oldest first. */
export function activeForges(store: Store): Forge[] {
  return store.all<Forge>("SELECT * FROM forges WHERE closed IS NULL ORDER BY started, id");
}

/** A project's untried skills of the last day, oldest first. */
export function untriedInProject(store: Store, project: string, now: number): UntriedSkill[] {
  return store.all<UntriedSkill>(
    `${UNTRIED} AND project = ? ORDER BY closed`,
    now - UNTRIED_MS,
    project,
  );
}

/** A session's untried skills of the last day, oldest first. */
export function untriedInSession(store: Store, session: string, now: number): UntriedSkill[] {
  return store.all<UntriedSkill>(
    `${UNTRIED} AND session = ? ORDER BY closed`,
    now - UNTRIED_MS,
    session,
  );
}

/** Every untried skill, however old. */
export function allUntried(store: Store): UntriedSkill[] {
  return store.all<UntriedSkill>(`${UNTRIED} ORDER BY closed`, 0);
}

export function forgeById(store: Store, id: string): Forge | undefined {
  return store.get<Forge>("SELECT * FROM forges WHERE id = ?", id);
}

export function insertForge(store: Store, forge: Forge): void {
  const columns = Object.keys(forge);
  const sql = `INSERT INTO forges (${columns}) VALUES (${columns.map(() => "?")})`;
  store.run(sql, ...Object.values(forge));
  wakeStatusLine(store);
}

/** The attempts that have had a name, the last to be recorded first. */
export function forgesNamed(store: Store, name: string): Forge[] {
  return store.all<Forge>("SELECT * FROM forges WHERE name = ? ORDER BY rowid DESC", name);
}

/** The forges that installed a skill of this name, newest first. */
export function forgesOfSkill(store: Store, skill: string): Forge[] {
  return store.all<Forge>("SELECT * FROM forges WHERE skill = ? ORDER BY closed DESC", skill);
}
