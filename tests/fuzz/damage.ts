/** Good input, spoiled in the ways that files and other programs spoil it. */

import * as fc from "fast-check";

/** `text` with a few stretches cut out, doubled, or replaced by one of `pieces`. */
export function damagedText(text: fc.Arbitrary<string>, pieces: string[]): fc.Arbitrary<string> {
  const cut = fc.tuple(fc.nat(), fc.nat(12), fc.option(fc.constantFrom("", ...pieces)));
  return fc.tuple(text, fc.array(cut, { maxLength: 3 })).map(([whole, cuts]) =>
    cuts.reduce((text, [place, length, piece]) => {
      const at = place % (text.length + 1);
      const stretch = text.slice(at, at + length);
      return text.slice(0, at) + (piece ?? stretch + stretch) + text.slice(at + length);
    }, whole).toWellFormed()
  );
}

/** A JSON text with one value, at any depth, missing or replaced by any other. */
export function misshapenJson(text: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const other = fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined });
  return fc.tuple(text, fc.nat(), other).map(([json, place, replacement]) => {
    let [values, seen] = [0, 0];
    JSON.parse(json, (_, value) => (values++, value));
    const changed = JSON.parse(json, (_, value) => seen++ === place % values ? replacement : value);
    return JSON.stringify(changed) ?? "";
  });
}
