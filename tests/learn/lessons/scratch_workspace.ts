import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { draftLesson, type Request } from "../../../lib/learn/lessons/draft.ts";
import { addLesson } from "../../../lib/learn/lessons/keep.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { lessonsFor } from "../../../lib/learn/lessons/lookup.ts";
import { findHits } from "../../../lib/learn/lessons/match.ts";
import { matchInputOf } from "../../../lib/learn/lessons/try_probe.ts";
import type { Probe } from "../../../lib/learn/triggers/probe.ts";
import { openStore } from "../../../lib/store/open.ts";
import { findCheckout, recordCheckout, recordLaunch } from "../../../lib/store/project/records.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";

/** A home, a store and a repository, for tests that need no process. Paths start at the checkout. */
export interface Scratch extends Workspace, Disposable {
  /** The person's home folder, which holds everything else. */
  userHome: string;
  add(text: string, request?: Partial<Request>): Lesson;
  /** The texts of the lessons that a hook here would find for a probe, in their order. */
  fired(probe: Probe): string[];
  write(path: string, content: string | Uint8Array): void;
  read(path: string): string;
  /** The same store, seen from a new repository. */
  repository(name: string): Scratch;
  /** The same store, seen from a new worktree of this repository. */
  worktree(name: string): Scratch;
}

export function scratchWorkspace(): Scratch {
  const folder = scratchFolder();
  const userHome = folder.path;
  const home = findHome(`${userHome}/.claude`);
  const store = openStore(home.state);

  function repository(name: string): Scratch {
    put(`${userHome}/${name}/.git/HEAD`, "ref: refs/heads/main\n");
    return seenFrom(`${userHome}/${name}`);
  }

  function seenFrom(root: string): Scratch {
    const here = findCheckout(store, root);
    recordCheckout(store, here, root);
    recordLaunch(store, here.project);
    return {
      home,
      store,
      here,
      userHome,
      repository,
      add: (text, request) =>
        addLesson(
          { home, store, here },
          draftLesson({ text, project: here.project, triggers: {}, ...request }),
        ).lesson,
      fired(probe): string[] {
        const occasion = matchInputOf(probe);
        return findHits(lessonsFor(store, occasion, here), occasion).map((hit) => hit.lesson.text);
      },
      write: (path, content) => put(`${root}/${path}`, content),
      read: (path) => readFileSync(`${root}/${path}`, "utf8"),
      worktree(name): Scratch {
        const own = `${here.project}/.git/worktrees/${name}`;
        put(`${own}/commondir`, "../..\n");
        put(`${userHome}/${name}/.git`, `gitdir: ${own}\n`);
        return seenFrom(`${userHome}/${name}`);
      },
      [Symbol.dispose](): void {
        store[Symbol.dispose]();
        folder[Symbol.dispose]();
      },
    };
  }

  return repository("project");
}

function put(path: string, content: string | Uint8Array): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeFileSync(
    path,
    typeof content === "string" ? new TextEncoder().encode(content) : content,
  );
}
