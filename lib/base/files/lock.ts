/** Waits for the lock at `path`, and holds it until it is disposed or the process dies. */
export function lock(path: string): Disposable {
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  try {
    file.lockSync(true);
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}

/** Like `lock`, but undefined at once if another process holds it. */
export function tryLock(path: string): Disposable | undefined {
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  if (file.tryLockSync(true)) return file;
  file.close();
  return undefined;
}
