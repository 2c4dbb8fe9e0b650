/** A function that gives what `make` gave at its first call. Hooks make nothing that they do not use. */
export function onDemand<Made extends object>(make: () => Made): () => Made {
  let made: Made | undefined;
  return () => made ??= make();
}
