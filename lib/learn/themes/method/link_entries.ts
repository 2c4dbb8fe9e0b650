/**
 * Average-linkage clustering in near-linear time. It follows chains of nearest neighbours, and looks
 * for each neighbour in a bounded part of an inverted index instead of a table of all pairs.
 */

import { type Corpus, type Entry, lengthOf, usesOf } from "./corpus.ts";

/** Prompts of one session share its subject, which says little about what recurs. */
const SAME_SESSION_DISCOUNT = 0.3;

/** What bounds the work of one search, and of one merge. */
const POSTINGS_PER_WORD = 32;
const POSTINGS_PER_SEARCH = 128;
const FINALISTS = 4;
const CLUSTER_WORDS = 96;
const POSTED_WORDS = 32;

/** What bounds memory: in a very long history, each prompt keeps only its part of this many words. */
const TOTAL_WORDS = 1_200_000;

interface Cluster {
  /** Places in the corpus's entries. */
  members: number[];
  /** The indexes of its heaviest words, heaviest first, and their weights summed over members. */
  words: number[];
  weights: number[];
}

/** The clusters that have a word, and its weight in each. Stale rows are mended as they are read. */
interface Postings {
  ids: number[];
  weights: number[];
}

/**
 * A cluster's id is the place of the entry that it began as. A search touches a hundred clusters, so
 * what it needs of each lies in arrays of numbers, which stay in the processor's cache.
 */
interface Index {
  clusters: Cluster[];
  sizes: Int32Array;
  /** A number for the session that all its members are from, or `MIXED`. */
  sessions: Int32Array;
  /** The cluster that it has become part of, or itself. */
  parents: Int32Array;
  /** It has no neighbour left, or has become part of another. */
  closed: Uint8Array;
  postings: (Postings | undefined)[];
  minSimilarity: number;
  /** Scratch values by cluster, and by word. All are zero between uses. */
  wordWeights: Float64Array;
  estimates: Float64Array;
  spread: Float64Array;
}

const MIXED = -1;

/**
 * The groups of two or more entries that are worded alike, each oldest first. Two groups join while
 * the mean cosine between their entries is above `minSimilarity`.
 */
export function linkEntries(
  entries: readonly Entry[],
  corpus: Corpus,
  minSimilarity: number,
): Entry[][] {
  const ids = Array.from(entries.keys());
  const numbers = new Map<string, number>();
  const index: Index = {
    clusters: entries.map((entry, place) => singleCluster(entry, place, corpus)),
    sizes: new Int32Array(ids.length).fill(1),
    sessions: Int32Array.from(
      entries,
      ({ prompt }) => numbers.getOrInsert(prompt.session, numbers.size),
    ),
    parents: Int32Array.from(ids),
    closed: new Uint8Array(ids.length),
    postings: [],
    minSimilarity,
    wordWeights: new Float64Array(ids.length),
    estimates: new Float64Array(ids.length),
    spread: new Float64Array(corpus.words.size),
  };
  // A bounded search can leave a large theme in pieces, which meet once the loners are gone.
  return link(link(ids, index), index)
    .map((id) => index.clusters[id]!.members.sort((a, b) => a - b).map((place) => entries[place]!));
}

function singleCluster(entry: Entry, place: number, corpus: Corpus): Cluster {
  const uses = usesOf(entry, corpus);
  const length = lengthOf(uses);
  const kept = uses
    .filter(({ prompts }) => prompts > 1)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, Math.min(CLUSTER_WORDS, Math.ceil(TOTAL_WORDS / corpus.entries.length)));
  return {
    members: [place],
    words: kept.map(({ index }) => index),
    weights: kept.map(({ weight }) => weight / length),
  };
}

/** Merges among some clusters, and gives those that then have two members or more. */
function link(ids: readonly number[], index: Index): number[] {
  const { clusters, closed, parents, sizes } = index;
  index.postings = new Array(index.spread.length);
  for (const id of ids) {
    closed[id] = 0;
    const { words, weights } = clusters[id]!;
    for (let at = 0; at < Math.min(words.length, POSTED_WORDS); at++) {
      const postings = index.postings[words[at]!] ??= { ids: [], weights: [] };
      postings.ids.push(id);
      postings.weights.push(weights[at]!);
    }
  }
  // Postings are read from their end, so starting there too compares prompts near in time first.
  for (const start of ids.toReversed()) {
    while (!closed[rootOf(start, parents)]) followChain(rootOf(start, parents), index);
  }
  return ids.filter((id) => parents[id] === id && sizes[id]! > 1);
}

/** Walks from neighbour to nearer neighbour, and merges each pair that are nearest to each other. */
function followChain(start: number, index: Index): void {
  const chain = [start];
  while (chain.length > 0) {
    const last = chain.at(-1)!;
    const nearest = nearestTo(last, chain.at(-2), index);
    if (nearest === undefined) {
      index.closed[last] = 1;
      chain.pop();
    } else if (chain.includes(nearest)) {
      chain.length = chain.indexOf(nearest);
      merge(last, nearest, index);
    } else chain.push(nearest);
  }
}

/** The most similar open cluster, if any is similar enough. `previous` wins a tie. */
function nearestTo(id: number, previous: number | undefined, index: Index): number | undefined {
  const finalists = finalistsFor(id, index);
  if (previous !== undefined) finalists.unshift(previous);
  const { clusters, spread } = index;
  const own = clusters[id]!;
  for (let at = 0; at < own.words.length; at++) spread[own.words[at]!] = own.weights[at]!;
  let nearest: number | undefined;
  let best = index.minSimilarity;
  for (const other of finalists) {
    const { words, weights } = clusters[other]!;
    let product = 0;
    for (let at = 0; at < words.length; at++) product += spread[words[at]!]! * weights[at]!;
    const similarity = product * scaleOf(id, other, index);
    if (similarity <= best + 1e-9) continue;
    nearest = other;
    best = similarity;
  }
  for (let at = 0; at < own.words.length; at++) spread[own.words[at]!] = 0;
  return nearest;
}

/** What turns the product of two clusters' summed weights into their similarity. */
function scaleOf(a: number, b: number, { sessions, sizes }: Index): number {
  const isOneSession = sessions[a] !== MIXED && sessions[a] === sessions[b];
  return (isOneSession ? SAME_SESSION_DISCOUNT : 1) / (sizes[a]! * sizes[b]!);
}

/** The few clusters that seem nearest, going by the postings of a cluster's heaviest words. */
function finalistsFor(id: number, index: Index): number[] {
  const { estimates } = index;
  const { words, weights } = index.clusters[id]!;
  const met: number[] = [];
  let budget = POSTINGS_PER_SEARCH;
  for (let at = 0; at < words.length && budget > 0; at++) {
    const postings = index.postings[words[at]!];
    if (!postings) continue;
    const count = mendEnd(postings, Math.min(budget, POSTINGS_PER_WORD), index);
    budget -= count;
    for (let row = postings.ids.length - count; row < postings.ids.length; row++) {
      const other = postings.ids[row]!;
      if (other === id) continue;
      if (estimates[other] === 0) met.push(other);
      estimates[other]! += weights[at]! * postings.weights[row]!;
    }
  }
  const finalists: number[] = [];
  for (let at = 0; at < met.length; at++) {
    const other = met[at]!;
    const estimate = estimates[other]! *= scaleOf(id, other, index);
    let place = finalists.length;
    for (; place > 0 && estimates[finalists[place - 1]!]! < estimate; place--) {
      if (place < FINALISTS) finalists[place] = finalists[place - 1]!;
    }
    if (place < FINALISTS) finalists[place] = other;
  }
  for (let at = 0; at < met.length; at++) estimates[met[at]!] = 0;
  return finalists;
}

const open = new Int32Array(POSTINGS_PER_WORD);

/** Makes the last rows name distinct open clusters, up to `wanted` of them, and says how many. */
function mendEnd({ ids, weights }: Postings, wanted: number, index: Index): number {
  const { parents, closed, wordWeights } = index;
  let count = 0;
  let row = ids.length;
  while (row > 0 && count < wanted) {
    const id = rootOf(ids[--row]!, parents);
    if (closed[id]) continue;
    if (wordWeights[id] === 0) open[count++] = id;
    wordWeights[id]! += weights[row]!;
  }
  for (let at = count - 1; at >= 0; at--, row++) {
    const id = ids[row] = open[at]!;
    weights[row] = wordWeights[id]!;
    wordWeights[id] = 0;
  }
  while (row < ids.length) {
    ids.pop();
    weights.pop();
  }
  return count;
}

function rootOf(id: number, parents: Int32Array): number {
  let root = id;
  while (parents[root] !== root) root = parents[root]!;
  return root;
}

/** Moves the smaller cluster into the larger, which keeps the paths to a root short. */
function merge(a: number, b: number, index: Index): void {
  const { clusters, sizes, sessions, spread } = index;
  const [into, from] = sizes[a]! >= sizes[b]! ? [a, b] : [b, a];
  const [large, small] = [clusters[into]!, clusters[from]!];
  const words: number[] = [];
  for (const cluster of [large, small]) {
    cluster.words.forEach((word, at) => {
      if (spread[word] === 0) words.push(word);
      spread[word]! += cluster.weights[at]!;
    });
  }
  large.words = words.sort((x, y) => spread[y]! - spread[x]!).slice(0, CLUSTER_WORDS);
  large.weights = large.words.map((word) => spread[word]!);
  for (const word of words) spread[word] = 0;
  for (const member of small.members) large.members.push(member);
  sizes[into] = large.members.length;
  if (sessions[into] !== sessions[from]) sessions[into] = MIXED;
  index.parents[from] = into;
  index.closed[from] = 1;
  small.members = small.words = small.weights = [];
}
