/**
 * Preloaded into an installer, this kills it just before its KILL_AT-th commitment to the disk.
 * Every file is written under another name and then renamed, so these are all the states there are.
 */

let remaining = Number(Deno.env.get("KILL_AT"));

function fatal<Args extends unknown[]>(commit: (...args: Args) => void): (...args: Args) => void {
  return (...args) => {
    if (--remaining === 0) Deno.kill(Deno.pid, "SIGKILL");
    commit(...args);
  };
}

Object.assign(Deno, { renameSync: fatal(Deno.renameSync), mkdirSync: fatal(Deno.mkdirSync) });
