/** Conditions on the call's own input. */

import { UserError } from "../../base/errors.ts";
import { asObject } from "../../base/json.ts";
import type { Condition } from "./condition.ts";

export const CONTAINS: Condition = {
  flag: { value: "TEXT", help: "if the edit adds this text" },
  needs: {
    moments: ["edit"],
    example: "--path GLOB --contains TEXT, with --path '**' for every file",
  },
  holds: (texts, { change: { from = "", to = "" } = {} }) =>
    texts.some((text) => to.split(text).length > from.split(text).length),
  describe: (texts) => `if it adds ${texts.map((text) => `"${text}"`).join(" or ")}`,
  examples: ([text]) => [{ adds: text }, { adds: "something else" }],
};

export const UNLESS_ARG: Condition = {
  flag: { value: "KEY=VALUE", help: "if the MCP call lacks this argument" },
  fromTyped(typed): string {
    const [, key, value] = /^([^=\s]+) *= *(.+)$/s.exec(typed) ?? [];
    if (key) return `${key}=${value}`;
    throw new UserError(`"${typed}" is not an argument with its value`, "Write it as project=WEB");
  },
  needs: { moments: ["mcp"], example: "--tool mcp__SERVER__TOOL --unless-arg KEY=VALUE" },
  holds: (pairs, { args }) => args !== undefined && !pairs.some((pair) => hasArgument(args, pair)),
  describe: (pairs) => `if the call lacks ${pairs.join(" or ")}`,
  explain: (pairs) => `The call needs the argument ${pairs.join(" or ")}.`,
  examples: ([pair]) => [{ arg: `${pair!.split("=")[0]}=another` }, { arg: pair }],
};

/** A key with dots reaches into objects, and a list has the value if one of its items does. */
function hasArgument(args: object, pair: string): boolean {
  const [key = "", ...rest] = pair.split("=");
  const found = asObject(args)[key] ??
    key.split(".").reduce<unknown>((value, name) => asObject(value)[name], args);
  return [found].flat().some((value) =>
    value !== undefined && typeof value !== "object" && String(value) === rest.join("=")
  );
}
