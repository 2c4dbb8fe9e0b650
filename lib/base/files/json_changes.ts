/** What differs between two JSON values, place by place. */

import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { isObject } from "../json.ts";

/** Values that one place gains or loses: a key's one value, or some items of a list. */
export interface JsonChange {
  sign: "+" | "-";
  path: string[];
  inList: boolean;
  values: unknown[];
}

/** The changes that lead from `before` to `after`. Undefined stands for a key that is not there. */
export function jsonChanges(before: unknown, after: unknown, path: string[] = []): JsonChange[] {
  if (isDeepStrictEqual(before, after)) return [];
  const [old, next] = [before ?? emptyLike(after), after ?? emptyLike(before)];
  const inside = changesInside(old, next, path);
  if (inside.length > 0) return inside;
  return ([["-", before], ["+", after]] as const)
    .filter(([, value]) => value !== undefined)
    .map(([sign, value]) => ({ sign, path, inList: false, values: [value] }));
}

function changesInside(before: unknown, after: unknown, path: string[]): JsonChange[] {
  if (Array.isArray(before) && Array.isArray(after)) {
    return diffArrays(before, after, { comparator: isDeepStrictEqual })
      .filter(({ added, removed }) => added || removed)
      .map(({ added, value }) => ({ sign: added ? "+" : "-", path, inList: true, values: value }));
  }
  if (!isObject(before) || !isObject(after)) return [];
  return Object.keys({ ...before, ...after })
    .flatMap((key) => jsonChanges(before[key], after[key], [...path, key]));
}

function emptyLike(value: unknown): unknown {
  return Array.isArray(value) ? [] : isObject(value) ? {} : undefined;
}
