import { shellWord } from "../../lib/host/wiring.ts";
import type { Offer, Stop, Word } from "./tree.ts";

/** The script for zsh. It can be sourced, or saved as `_compound` in a folder of `fpath`. */
export function zshScript(stops: readonly Stop[]): string {
  const cases = stops.flatMap(({ path, commands, options, offer }) => [
    ...options.flatMap(({ word, offer }) =>
      offer ? `${shellWord(`${path}:${word}:`)}*) ${reply(offer)} ;;` : []
    ),
    `${shellWord(`${path}:`)}*:-*) ${described("flag", options)} ;;`,
    `${shellWord(`${path}:`)}*) ${
      commands.length > 0 ? described("command", commands) : reply(offer)
    } ;;`,
  ]);
  return `#compdef compound

_compound() {
  local at=compound word before=$words[CURRENT-1]
  local -a offered
  compset -P 1 '--*=' && before=\${IPREFIX%=}
  for word in $words[2,CURRENT-1]; do
    case "$at $word" in
      ${stops.map(({ path }) => shellWord(path)).join("|")}) at="$at $word" ;;
      *) break ;;
    esac
  done
  case "$at:$before:$PREFIX" in
    ${cases.join("\n    ")}
  esac
}

if [[ $funcstack[1] == _compound ]]; then _compound "$@"; else compdef _compound compound; fi`;
}

function described(what: string, words: readonly Word[]): string {
  const items = words.map(({ word, help }) => shellWord(`${word}:${help}`));
  return `offered=(${items.join(" ")}); _describe ${what} offered`;
}

function reply(offer: Offer): string {
  if (typeof offer === "string") return offer === "files" ? "_files" : "_files -/";
  return offer.length > 0 ? `compadd -- ${offer.map(shellWord).join(" ")}` : ":";
}
