/** Path arithmetic on forward slashes. Loading `node:path` would cost a hook a third of its time. */

/** `path` with forward slashes, and none at the end. */
export function toForwardSlashes(path: string): string {
  const forward = /^[A-Za-z]:\\|^\\\\/.test(path) ? path.replaceAll("\\", "/") : path;
  return forward.length > 1 && forward.endsWith("/")
    ? toForwardSlashes(forward.slice(0, -1))
    : forward;
}

export function isAbsolute(path: string): boolean {
  return /^(?:[A-Za-z]:)?\//.test(path);
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

/** `path` and each folder above it, nearest first. */
export function ancestors(path: string): string[] {
  const found = [];
  for (let folder = path; folder !== ""; folder = parentOf(folder)) found.push(folder);
  return found;
}

/** `path` as seen from `root`, or undefined if it lies outside. */
export function relativeTo(root: string, path: string): string | undefined {
  if (path === root) return "";
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : undefined;
}

/** `path` without its `.` and `..` segments. Links are not followed. */
export function normalizePath(path: string): string {
  const kept: string[] = [];
  for (const [index, name] of path.split("/").entries()) {
    if (name === ".." && kept.length > 0 && kept.at(-1) !== "..") {
      if (kept.at(-1) !== "") kept.pop();
    } else if (name !== "." && (name !== "" || index === 0)) kept.push(name);
  }
  return kept.join("/");
}
