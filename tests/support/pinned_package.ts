import { join } from "node:path";
import { DENO_DIR } from "./environment.ts";
import { outputOf, run } from "./process.ts";

/** A native program that its makers publish as one npm package for each platform. */
export interface Pin {
  /** The package's name, less its `-<os>-<cpu>` ending. */
  name: string;
  version: string;
  /** There is one package, and each platform's ending is on the version. */
  platformInVersion?: true;
  /** The `dist.integrity` of each platform's package, or under `any` that of the only one. */
  integrity: Record<string, string>;
}

const PLATFORM = `${Deno.build.os}-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;

/**
 * The folder of this platform's package in Deno's cache, fetched on first use.
 *
 * Deno does the download, with the person's registry settings, and checks the hash. The pin goes
 * in a lock file of its own, so that nobody who only runs the product downloads the package.
 */
export async function pinnedPackage(pin: Pin): Promise<string> {
  const [name, version] = pin.integrity.any
    ? [pin.name, pin.version]
    : pin.platformInVersion
    ? [pin.name, `${pin.version}-${PLATFORM}`]
    : [`${pin.name}-${PLATFORM}`, pin.version];
  const id = `${name}@${version}`;
  const hash = pin.integrity.any ?? pin.integrity[PLATFORM];
  if (!hash) throw new Error(`No hash is pinned for ${id}. Add its "dist.integrity" from npm.`);

  await using stack = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir({ prefix: "compound-pin-" });
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  await Deno.writeTextFile(
    join(folder, "pin.lock"),
    JSON.stringify({
      version: "5",
      specifiers: { [`npm:${id}`]: version },
      npm: { [id]: { integrity: hash } },
    }),
  );

  // Test files run in parallel, and only the first of them should download.
  await Deno.mkdir(DENO_DIR, { recursive: true });
  const turn = stack.use(
    await Deno.open(join(DENO_DIR, "compound-pin.lock"), { create: true, write: true }),
  );
  await turn.lock(true);

  const deno = async (...command: string[]) => {
    const args = [...command, "--no-config", "--lock=pin.lock", `npm:${id}`];
    const finished = await run(Deno.execPath(), args, { cwd: folder, env: Deno.env.toObject() });
    return outputOf(finished, `Fetching ${id}`);
  };
  // `deno info` would download it too, but says nothing when the download or the hash fails.
  await deno("cache", "--frozen");
  const { npmPackages }: { npmPackages: Record<string, { localPath?: string }> } = JSON.parse(
    await deno("info", "--json"),
  );
  const path = npmPackages[id]?.localPath;
  if (!path) throw new Error(`Deno did not cache ${id}`);
  return path;
}
