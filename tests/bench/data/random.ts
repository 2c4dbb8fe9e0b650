/** A seeded source of choices, so that every run measures the same data. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** From 0 up to 1, by xorshift. */
  fraction(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  weighted<Item>(table: readonly (readonly [weight: number, Item])[]): Item {
    let rest = this.fraction() * table.reduce((sum, [weight]) => sum + weight, 0);
    return (table.find(([weight]) => (rest -= weight) < 0) ?? table[0]!)[1];
  }

  /** A log-normal whole number: mostly small and now and then huge, as real sizes are. */
  size(median: number, mean: number): number {
    const spread = Math.sqrt(2 * Math.log(mean / median));
    const normal = Math.sqrt(-2 * Math.log(1 - this.fraction())) *
      Math.cos(2 * Math.PI * this.fraction());
    return Math.ceil(median * Math.exp(spread * normal));
  }

  hex(digits: number): string {
    let text = "";
    while (text.length < digits) text += this.below(2 ** 32).toString(16).padStart(8, "0");
    return text.slice(0, digits);
  }

  uuid(): string {
    return this.hex(32).replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
  }
}
