import { maskSecrets } from "../../base/secrets.ts";
import { oneLine, printable, shorten } from "../../base/text.ts";

/** Foreign text as one short line. Masking comes first: half a secret would not be recognised. */
export function excerpt(text: string, length: number): string {
  return shorten(oneLine(maskSecrets(printable(text))), length);
}
