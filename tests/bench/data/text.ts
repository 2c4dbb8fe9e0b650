/** Made-up names, code, prose and logs. */

import { Random } from "./random.ts";

const NOUNS = `account audit basket batch buffer cache channel client config cursor draft event
  export filter gateway import index invoice ledger locale member metric order parser payment
  policy queue receipt refund report route schema search session stock ticket token upload
  vendor worker`.split(/\s+/);
const VERBS = `build check close fetch format load merge parse publish render resolve retry save
  sort split sync update validate`.split(/\s+/);
const FOREIGN = ["café", "größer", "設定を保存", "проверка", "✓", "—", "🚀"];

export const noun = (r: Random): string => r.pick(NOUNS);
export const verb = (r: Random): string => r.pick(VERBS);
export const name = (r: Random): string => `${verb(r)}_${noun(r)}`;
export const file = (r: Random, extension = r.pick(["ts", "tsx", "py", "rs", "go"])): string =>
  `src/${noun(r)}/${name(r)}.${extension}`;

/** A function that cuts a piece of about some length from a large text, made on first use. */
function pool(lines: ((r: Random) => string)[]): (r: Random, length: number) => string {
  let text: string | undefined;
  const fill = (r: Random) =>
    Array.from(
      { length: 40_000 },
      () => r.pick(lines)(r) + (r.chance(0.003) ? ` ${r.pick(FOREIGN)}` : ""),
    ).join("\n");

  return (r, length) => {
    text ??= fill(new Random(lines.length));
    const start = text.indexOf("\n", r.below(text.length / 2)) + 1;
    return text.slice(start, start + length).toWellFormed();
  };
}

export const code = pool([
  (r) => `import { ${name(r)} } from "../${noun(r)}/${name(r)}.ts";`,
  (r) => `export async function ${name(r)}(${noun(r)}: string, limit = ${r.below(500)}) {`,
  (r) => `  const ${noun(r)} = await ${name(r)}({ id: "${r.hex(6)}", ${noun(r)} });`,
  (r) => `  if (!${noun(r)}) throw new Error("Cannot ${verb(r)} the ${noun(r)}\\n");`,
  (r) => `  // The ${noun(r)} must ${verb(r)} before its ${noun(r)} does.`,
  (r) => `    return ${noun(r)}s.map((item) => item.${noun(r)});`,
  () => "  }",
  () => "",
]);

export const prose = pool([
  (r) => `The ${noun(r)} fails to ${verb(r)} when the ${noun(r)} is empty.`,
  (r) => `Next I will ${verb(r)} the ${noun(r)} in \`${file(r)}\`.`,
  (r) => `- **${noun(r)}**: now calls \`${name(r)}\` once for each ${noun(r)}`,
  (r) => `That leaves ${r.below(40)} places that still ${verb(r)} a ${noun(r)}.`,
]);

export const log = pool([
  (r) => `ok ${r.below(900)} - can ${verb(r)} a ${noun(r)} (${r.below(300)}ms)`,
  (r) => `${file(r)}:${r.below(400)}:  ${name(r)}(${noun(r)})`,
  (r) => `${r.hex(7)} ${verb(r)} the ${noun(r)} ${noun(r)}`,
  (r) => `   Compiling ${noun(r)}-${noun(r)} v0.${r.below(30)}.${r.below(9)}`,
  (r) => `    at ${name(r)} (${file(r, "ts")}:${r.below(400)}:${r.below(80)})`,
]);
