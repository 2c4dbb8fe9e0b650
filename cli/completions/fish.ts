import type { Offer, Stop } from "./tree.ts";

/** The script for fish. */
export function fishScript(stops: readonly Stop[]): string {
  const rules = stops.flatMap(({ path, commands, options, offer }) =>
    [
      ...commands.map(({ word, help }) => `-a ${word} -d ${quoted(help)}`),
      ...options.map(({ word, help, offer }) =>
        `-l ${word.slice(2)} -d ${quoted(help)}${offer ? ` -r ${reply(offer)}` : ""}`
      ),
      ...offer.length > 0 ? [reply(offer)] : [],
    ].map((rule) => `complete -c compound -n ${quoted(`__compound_at ${path}`)} ${rule}`)
  );
  return `function __compound_at
    set -l at compound
    for word in (commandline -opc)[2..]
        contains -- "$at $word" ${stops.map(({ path }) => quoted(path)).join(" ")}; or break
        set at "$at $word"
    end
    test "$at" = "$argv"
end

complete -c compound -f
${rules.join("\n")}`;
}

function reply(offer: Offer): string {
  if (offer === "files") return "-F";
  return `-f -a ${quoted(offer === "folders" ? "(__fish_complete_directories)" : offer.join(" "))}`;
}

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
