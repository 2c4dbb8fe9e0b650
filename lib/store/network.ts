/** SQLite's log needs memory that all writers share, which a network file system does not give. */

import { parentOf, relativeTo, toForwardSlashes } from "../base/paths.ts";
import type { Store } from "./store.ts";

const NETWORK_TYPE =
  /^(?:nfs\d?|cifs|smb\w*|afs|afpfs|webdav|davfs|9p|ceph|lustre|gpfs|beegfs|virtiofs|vboxsf|fuse\.(?:sshfs|glusterfs|ceph\S*|rclone|s3fs|gcsfuse|juicefs))$/i;

/** A line of Linux's table, and one of `mount` on macOS and the BSDs: the folder, then the type. */
const MOUNT = /^\S+ (\/\S*) (\S+) |^.* on (\/.*) \((\w+)[,)]/gm;

/** Uses the log on a local disk, and else a rollback journal, which needs only file locks. */
export function chooseJournal(store: Store, mounts: string = readMounts()): void {
  const isRemote = networkTypeOf(parentOf(toForwardSlashes(store.path)), mounts) !== undefined;
  store.exec(`PRAGMA journal_mode = ${isRemote ? "DELETE" : "WAL"}`);
}

/** The type of the network file system that a folder is on, or undefined for a local one. */
export function networkTypeOf(folder: string, mounts: string = readMounts()): string | undefined {
  const path = toForwardSlashes(Deno.realPathSync(folder));
  if (path.startsWith("//")) return "smb";
  const [nearest] = [...mounts.matchAll(MOUNT)]
    .map(([, a, b, c, d]) => ({ root: (a ?? c!).replaceAll("\\040", " "), type: b ?? d! }))
    .filter(({ root }) => root === "/" || relativeTo(root, path) !== undefined)
    // Of two mounts on one folder, the later hides the earlier.
    .reverse().sort((a, b) => b.root.length - a.root.length);
  return nearest && NETWORK_TYPE.test(nearest.type) ? nearest.type : undefined;
}

/** Whether the store at `path` is set to use the log, by its header. */
export function usesLog(path: string): boolean {
  const file = Deno.openSync(path);
  try {
    const header = new Uint8Array(19);
    file.readSync(header);
    return header[18] !== 1;
  } finally {
    file.close();
  }
}

function readMounts(): string {
  try {
    if (Deno.build.os === "linux") return Deno.readTextFileSync("/proc/self/mounts");
    if (Deno.build.os === "windows") return "";
    return new TextDecoder().decode(new Deno.Command("/sbin/mount").outputSync().stdout);
  } catch {
    return "";
  }
}
