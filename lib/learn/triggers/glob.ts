/**
 * Globs for paths. A regular expression takes exponential time on some globs, and a repository's
 * lesson file may hold any. This follows all ways through the path at once instead.
 */

const TOKEN = /\\.|(?<=^|[/{,])\*\*(?:\/|$)|\*+|\[[!^]?[^\]/]+\]|./gsu;

/** A glob with no slash matches a file's name in any folder, and a folder matches all within it. */
export function matchesGlob(glob: string, path: string): boolean {
  const pattern = glob.replace(/^\.\/|\/$/g, "");
  const anywhere = pattern.includes("/") ? pattern : `**/${pattern}`;
  return endsOf(anywhere.replace(/(?<=.)(?:\/\*\*)+$/, ""), path).some((end) =>
    end === path.length || path[end] === "/"
  );
}

/** Whether a glob matches all of a name, such as a branch's. */
export function matchesWhole(glob: string, name: string): boolean {
  return endsOf(glob, name).includes(name.length);
}

/** Each position in `path` at which a match from its start can end. */
function endsOf(glob: string, path: string): number[] {
  const tokens: readonly string[] = glob.match(TOKEN) ?? [];
  const hasGroups = tokens.includes(",") && tokens.includes("}");
  const groups: { starts: number[]; ends: number[] }[] = [];
  let positions = [0];
  for (const token of tokens) {
    const group = groups.at(-1);
    if (token === "{" && hasGroups) groups.push({ starts: positions, ends: [] });
    else if (token === "," && group) {
      [group.ends, positions] = [union(group.ends, positions), group.starts];
    } else if (token === "}" && group) positions = union(groups.pop()!.ends, positions);
    else positions = advance(token, path, positions);
  }
  return positions;
}

function union(first: readonly number[], second: readonly number[]): number[] {
  return [...new Set([...first, ...second])];
}

function advance(token: string, path: string, positions: readonly number[]): number[] {
  if (token.startsWith("*")) return skipAny(token, path, new Set(positions));
  const literal = token.replace(/^\\(?=.)/s, "");
  const isOneOf = token === "?" ? () => true : /^\[.+\]$/s.test(token) && classOf(token);
  // Brackets are also common in the names of route folders, such as `[slug]`.
  return union(
    positions.flatMap((at) => path.startsWith(literal, at) ? at + literal.length : []),
    positions.flatMap((at) =>
      isOneOf && path[at] && path[at] !== "/" && isOneOf(path[at]) ? at + 1 : []
    ),
  );
}

/** `*` skips within a name, and a `**` that stands alone skips whole folders. */
function skipAny(token: string, path: string, starts: ReadonlySet<number>): number[] {
  const reached: number[] = [];
  const folders = token === "**/";
  for (let at = 0, open = false; at <= path.length; at++) {
    const afterSlash = path[at - 1] === "/";
    open = starts.has(at) || open && (folders || !afterSlash);
    if (folders ? starts.has(at) || open && afterSlash : open) reached.push(at);
  }
  return reached;
}

function classOf(token: string): (character: string) => boolean {
  const negated = /^\[[!^]./s.test(token);
  const ranges = token.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return (character) =>
    negated !== ranges.some((range) => character >= range[0]! && character <= range.at(-1)!);
}
