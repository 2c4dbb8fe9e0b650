/** Building HTML so that text can never become markup. */

import { printable } from "../../lib/base/text.ts";

/** HTML that is safe as it stands. */
export interface Markup {
  readonly html: string;
}

type Piece = string | number | Markup | undefined | readonly Piece[];

/** A template whose strings are escaped, and whose lists are joined. Quote every attribute. */
export function markup(literals: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return { html: String.raw({ raw: literals }, ...pieces.map(htmlOf)) };
}

function htmlOf(piece: Piece): string {
  if (typeof piece === "object") return "html" in piece ? piece.html : piece.map(htmlOf).join("");
  return printable(String(piece ?? "")).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
