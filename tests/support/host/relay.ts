/**
 * `relay.ts SOCKET PROGRAM [ARGS...]` runs a program with `ANTHROPIC_BASE_URL` set to a loopback
 * port that leads to a Unix socket, and exits as the program does.
 */

const [socket, program, ...args] = Deno.args;
if (!socket || !program) throw new Error("Usage: relay.ts SOCKET PROGRAM [ARGS...]");

async function relay(listener: Deno.Listener, path: string): Promise<void> {
  for await (const client of listener) {
    const model = await Deno.connect({ transport: "unix", path });
    // Either side may hang up at any time, and the other then sees its connection close.
    Promise.allSettled([
      client.readable.pipeTo(model.writable),
      model.readable.pipeTo(client.writable),
    ]);
  }
}

const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
relay(listener, socket);

const child = new Deno.Command(program, {
  args,
  env: { ANTHROPIC_BASE_URL: `http://127.0.0.1:${listener.addr.port}` },
  // In a process group of its own, so that stopping it stops its children too.
  detached: true,
}).spawn();
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  Deno.addSignalListener(signal, () => Deno.kill(-child.pid, "SIGKILL"));
}
Deno.exit((await child.status).code);
