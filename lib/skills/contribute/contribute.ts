/** Proposing a skill: first all that only reads, and then the writes, each announced. */

import { scratchFolder } from "../../base/files/scratch.ts";
import { counted, oneLine } from "../../base/text.ts";
import { cloneInto, commitIn, freeBranch, push } from "./clone.ts";
import {
  forkOf,
  openPull,
  openRepository,
  pullsAbout,
  type Repository,
  signedInUser,
  syncFork,
} from "./github.ts";
import type { Offer } from "./offer.ts";
import { destinationOf, requireNew } from "./precedent.ts";
import { findTool } from "./tool.ts";

/** It holds a clone with the commit in it, until it is disposed. */
export interface PreparedPull extends Disposable {
  upstream: Repository;
  destination: string;
  branch: string;
  title: string;
  body: string;
  clone: string;
  commit: string;
}

const WRITES = {
  fork: (upstream: string) => `fork ${upstream}, unless you have a fork of it`,
  sync: (fork: string) => `bring the default branch of ${fork} up to date`,
  push: (branch: string, remote: string) => `push the new branch ${branch} to ${remote}`,
  open: (upstream: string) => `open a pull request on ${upstream}`,
};

export async function planProposal(
  offer: Offer,
  repository: string,
  { into, allowRejected = false }: { into?: string; allowRejected?: boolean },
): Promise<PreparedPull> {
  const { skill, files } = offer;
  findTool("gh");
  findTool("git");
  const author = await signedInUser();
  const upstream = await openRepository(repository);
  using held = new DisposableStack();
  const { path: clone } = held.use(scratchFolder());
  const paths = await cloneInto(clone, upstream);
  const branch = `skill/${skill}`;
  const pulls = await pullsAbout(upstream, skill, branch);
  const found = { name: upstream.full_name, paths, pulls };
  requireNew(skill, found, allowRejected);

  const destination = destinationOf(skill, found, into);
  const title = `Add the ${skill} skill`;
  const commit = await commitIn(clone, { destination, files, message: title, author });
  const proposal = { upstream, destination, branch, title, body: bodyOf(offer) };
  const kept = held.move();
  return { ...proposal, clone, commit, [Symbol.dispose]: () => kept.dispose() };
}

/** What `propose` would do. */
export function writesOf({ upstream: { full_name, permissions }, branch }: PreparedPull): string[] {
  return [
    ...permissions?.push ? [] : [WRITES.fork(full_name), WRITES.sync("your fork")],
    WRITES.push(branch, permissions?.push ? full_name : "your fork"),
    WRITES.open(full_name),
  ];
}

export async function propose(
  { upstream, clone, commit, title, body, branch: wanted }: PreparedPull,
  announce: (write: string) => void,
): Promise<{ url: string; branch: string }> {
  let remote = upstream;
  if (!upstream.permissions?.push) {
    announce(WRITES.fork(upstream.full_name));
    remote = await forkOf(upstream);
  }
  const branch = await freeBranch(clone, remote, wanted);
  if (remote !== upstream) {
    announce(WRITES.sync(remote.full_name));
    await syncFork(remote);
  }
  announce(WRITES.push(branch, remote.full_name));
  await push(clone, commit, remote, branch);
  announce(WRITES.open(upstream.full_name));
  const [owner] = remote.full_name.split("/");
  return { branch, url: await openPull(upstream, { head: `${owner}:${branch}`, title, body }) };
}

/** Counts only. What the skill was forged for, and where, is the person's own business. */
function bodyOf({ skill, description, routing, history }: Offer): string {
  const facts = [`Routing: ${routingText(routing)}`];
  if (history) {
    const { blocking, reuses } = history;
    const last = blocking.at(-1);
    const ending = last === undefined ? "" : `, the last with ${counted(last, "blocking finding")}`;
    facts.push(`Review by a model: ${counted(blocking.length, "round")}${ending}`);
    facts.push(`Used since it was made: ${counted(reuses, "time")}`);
  }
  // Indented as code, so that an @name or a #number in it calls on nobody.
  return `Adds the skill \`${skill}\`:\n\n    ${oneLine(description)}\n\n` +
    facts.map((fact) => `- ${fact}\n`).join("");
}

function routingText(routing: Offer["routing"]): string {
  if (!routing) return "none, since only a person can call it";
  const { status, why, pin } = routing;
  if (!pin || status === "unmeasured") return "unmeasured";
  return `${status}: ${why}, with ${pin.model} on Claude Code ${pin.host_version}`;
}
