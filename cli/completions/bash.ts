import { shellWord } from "../../lib/host/wiring.ts";
import type { Offer, Stop } from "./tree.ts";

/** The script for bash, from version 3.2. It does not need the bash-completion package. */
export function bashScript(stops: readonly Stop[]): string {
  const cases = stops.flatMap(({ path, commands, options, offer }) => [
    ...options.flatMap(({ word, offer }) =>
      offer ? `${shellWord(`${path}:${word}:`)}*) ${reply(offer)} ;;` : []
    ),
    `${shellWord(`${path}:`)}*:-*) ${reply(options.map(({ word }) => word))} ;;`,
    `${shellWord(`${path}:`)}*) ${
      reply(commands.length > 0 ? commands.map(({ word }) => word) : offer)
    } ;;`,
  ]);
  return `_compound_reply() {
  local line
  [[ $1 == -W ]] || compopt -o filenames 2>/dev/null
  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen "$@" -- "$current")
}

_compound() {
  local at=compound word current=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD-1]}
  COMPREPLY=()
  # bash makes three words of --flag=value.
  if [[ $current == = ]]; then current=
  elif [[ $before == = ]]; then before=\${COMP_WORDS[COMP_CWORD-2]}
  fi
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$at $word" in
      ${stops.map(({ path }) => shellWord(path)).join("|")}) at="$at $word" ;;
      *) break ;;
    esac
  done
  case "$at:$before:$current" in
    ${cases.join("\n    ")}
  esac
}

complete -F _compound compound`;
}

function reply(offer: Offer): string {
  if (typeof offer === "string") return `_compound_reply ${offer === "files" ? "-f" : "-d"}`;
  return offer.length > 0 ? `_compound_reply -W ${shellWord(offer.join(" "))}` : ":";
}
