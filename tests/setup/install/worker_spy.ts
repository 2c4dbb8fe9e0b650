/** Preloaded into the CLI, this tells on stderr how its workers fare: a scan hides their failure. */

function tell(text: string): void {
  Deno.stderr.writeSync(new TextEncoder().encode(`${text}\n`));
}

Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });

globalThis.Worker = class extends Worker {
  constructor(...args: ConstructorParameters<typeof Worker>) {
    super(...args);
    this.addEventListener("message", ({ data }) => tell(`worker ${data ? "answered" : "failed"}`));
    this.addEventListener("error", () => tell("worker failed"));
  }
};
