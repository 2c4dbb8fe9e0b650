/** A suite with its fixtures and validators, read once: what is hashed is what is run. */

import { digestOfJson, sha256 } from "../../../base/files/digest.ts";
import { type Item, readItems } from "../../../base/files/tree.ts";
import type { Case, Suite } from "../suite.ts";

/** A suite, and the folder that its paths start from. One that names no file needs none. */
export interface PlacedSuite extends Suite {
  folder?: string;
}

export interface FrozenSuite {
  suite: Suite;
  items: Item[];
  /** Changes with any case, fixture or validator, but not with a comment or the layout. */
  digest: string;
}

export function freezeSuite(placed: PlacedSuite): FrozenSuite {
  const { version, skill, mode, reps, cases, folder = "." } = placed;
  const suite = { version, skill, mode, reps, cases };
  const items = readItems(folder, cases.flatMap(pathsOf), { whole: "the fixtures" });
  const files = items.map((item) => [item.path, item.bytes && sha256(item.bytes), item.executable]);
  return { suite, items, digest: digestOfJson({ suite, files }) };
}

/** The fixture and the validators of a case. */
export function pathsOf({ fixture, expectations }: Case): string[] {
  const validators = expectations.flatMap((each) => each.kind === "validator" ? [each.path] : []);
  return fixture === undefined ? validators : [fixture, ...validators];
}
