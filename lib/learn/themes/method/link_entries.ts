/**
 * Average-linkage clustering in near-linear time. It follows chains of nearest neighbours, and looks
 * for each neighbour in a bounded part of an inverted index instead of a table of all pairs.
 */

import { type Corpus, type Entry, weightsOf } from "./corpus.ts";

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
  onlySession: string | undefined;
  /** It has no neighbour left, or has become part of `mergedInto`. */
  closed: boolean;
  mergedInto: Cluster | undefined;
  /** Scratch values of the search under way, and zero outside it. */
  wordWeight: number;
  estimate: number;
}

/** The clusters that have a word, and its weight in each. Stale rows are mended as they are read. */
interface Postings {
  clusters: Cluster[];
  weights: number[];
}

interface Index {
  postings: (Postings | undefined)[];
  /** One cluster's weights by word while it is compared or merged, and zeros otherwise. */
  spread: Float64Array;
  minSimilarity: number;
}

/**
 * The groups of two or more entries that are worded alike, each oldest first. Two groups join while
 * the mean cosine between their entries is above `minSimilarity`.
 */
export function linkEntries(
  entries: readonly Entry[],
  corpus: Corpus,
  minSimilarity: number,
): Entry[][] {
  const singles = entries.map((entry, place) => singleCluster(entry, place, corpus));
  // A bounded search can leave a large theme in pieces, which meet once the loners are gone.
  const pieces = link(singles, corpus.words.size, minSimilarity);
  return link(pieces, corpus.words.size, minSimilarity)
    .map(({ members }) => members.sort((a, b) => a - b).map((place) => entries[place]!));
}

function singleCluster(entry: Entry, place: number, corpus: Corpus): Cluster {
  const weights = weightsOf(entry, corpus);
  const uses = entry.words.map((word) => corpus.words.get(word)!);
  const kept = [...uses.keys()]
    .filter((at) => uses[at]!.prompts > 1)
    .sort((a, b) => weights[b]! - weights[a]!)
    .slice(0, Math.min(CLUSTER_WORDS, Math.ceil(TOTAL_WORDS / corpus.entries.length)));
  return {
    members: [place],
    words: kept.map((at) => uses[at]!.index),
    weights: kept.map((at) => weights[at]!),
    onlySession: entry.prompt.session,
    closed: false,
    mergedInto: undefined,
    wordWeight: 0,
    estimate: 0,
  };
}

function link(clusters: readonly Cluster[], wordCount: number, minSimilarity: number): Cluster[] {
  const index: Index = {
    postings: new Array(wordCount),
    spread: new Float64Array(wordCount),
    minSimilarity,
  };
  for (const cluster of clusters) {
    cluster.closed = false;
    cluster.words.slice(0, POSTED_WORDS).forEach((word, at) => {
      const postings = index.postings[word] ??= { clusters: [], weights: [] };
      postings.clusters.push(cluster);
      postings.weights.push(cluster.weights[at]!);
    });
  }
  // Postings are read from their end, so starting there too compares prompts near in time first.
  for (const start of clusters.toReversed()) {
    while (!rootOf(start).closed) followChain(rootOf(start), index);
  }
  return clusters.filter(({ mergedInto, members }) => !mergedInto && members.length > 1);
}

/** Walks from neighbour to nearer neighbour, and merges each pair that are nearest to each other. */
function followChain(start: Cluster, index: Index): void {
  const chain = [start];
  while (chain.length > 0) {
    const last = chain.at(-1)!;
    const nearest = nearestTo(last, chain.at(-2), index);
    if (!nearest) {
      last.closed = true;
      chain.pop();
    } else if (chain.includes(nearest)) {
      chain.length = chain.indexOf(nearest);
      merge(last, nearest, index.spread);
    } else chain.push(nearest);
  }
}

/** The most similar open cluster, if any is similar enough. `previous` wins a tie. */
function nearestTo(
  cluster: Cluster,
  previous: Cluster | undefined,
  index: Index,
): Cluster | undefined {
  const finalists = finalistsFor(cluster, index);
  if (previous) finalists.unshift(previous);
  const { spread } = index;
  cluster.words.forEach((word, at) => spread[word] = cluster.weights[at]!);
  let nearest: Cluster | undefined;
  let best = index.minSimilarity;
  for (const other of finalists) {
    const { words, weights } = other;
    let product = 0;
    for (let at = 0; at < words.length; at++) product += spread[words[at]!]! * weights[at]!;
    const similarity = product * scaleOf(cluster, other);
    if (similarity <= best + 1e-9) continue;
    nearest = other;
    best = similarity;
  }
  for (const word of cluster.words) spread[word] = 0;
  return nearest;
}

/** What turns the product of two clusters' summed weights into their similarity. */
function scaleOf(a: Cluster, b: Cluster): number {
  const isOneSession = a.onlySession !== undefined && a.onlySession === b.onlySession;
  return (isOneSession ? SAME_SESSION_DISCOUNT : 1) / (a.members.length * b.members.length);
}

/** The few clusters that seem nearest, going by the postings of a cluster's heaviest words. */
function finalistsFor(cluster: Cluster, index: Index): Cluster[] {
  const met: Cluster[] = [];
  let budget = POSTINGS_PER_SEARCH;
  for (let at = 0; at < cluster.words.length && budget > 0; at++) {
    const postings = index.postings[cluster.words[at]!];
    if (!postings) continue;
    const count = mendEnd(postings, Math.min(budget, POSTINGS_PER_WORD));
    budget -= count;
    for (let row = postings.clusters.length - count; row < postings.clusters.length; row++) {
      const other = postings.clusters[row]!;
      if (other === cluster) continue;
      if (other.estimate === 0) met.push(other);
      other.estimate += cluster.weights[at]! * postings.weights[row]!;
    }
  }
  const finalists: Cluster[] = [];
  for (const other of met) {
    other.estimate *= scaleOf(cluster, other);
    let place = finalists.length;
    while (place > 0 && finalists[place - 1]!.estimate < other.estimate) place--;
    if (place < FINALISTS) finalists.splice(place, 0, other);
    if (finalists.length > FINALISTS) finalists.pop();
  }
  for (const other of met) other.estimate = 0;
  return finalists;
}

/** Makes the last rows name distinct open clusters, up to `wanted` of them, and says how many. */
function mendEnd({ clusters, weights }: Postings, wanted: number): number {
  const open: Cluster[] = [];
  let row = clusters.length;
  while (row > 0 && open.length < wanted) {
    const cluster = rootOf(clusters[--row]!);
    if (cluster.closed) continue;
    if (cluster.wordWeight === 0) open.push(cluster);
    cluster.wordWeight += weights[row]!;
  }
  for (let at = open.length - 1; at >= 0; at--, row++) {
    const cluster = open[at]!;
    clusters[row] = cluster;
    weights[row] = cluster.wordWeight;
    cluster.wordWeight = 0;
  }
  if (row < clusters.length) clusters.length = weights.length = row;
  return open.length;
}

function rootOf(cluster: Cluster): Cluster {
  let root = cluster;
  while (root.mergedInto) root = root.mergedInto;
  return root;
}

/** Moves the smaller cluster into the larger, which keeps the paths to a root short. */
function merge(a: Cluster, b: Cluster, spread: Float64Array): void {
  const [large, small] = a.members.length >= b.members.length ? [a, b] : [b, a];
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
  if (large.onlySession !== small.onlySession) large.onlySession = undefined;
  small.mergedInto = large;
  small.closed = true;
  small.members = small.words = small.weights = [];
}
