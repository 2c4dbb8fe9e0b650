/** What a check is given, and what it gives back. */

import type { Home } from "../../base/home.ts";
import type { Launch } from "../../host/session_files.ts";

/** What `doctor` checks. */
export interface Installation {
  home: Home;
  launch: Launch;
  /** The settings files of whoever manages the machine. */
  managed?: string[];
  /** The folder of compound's plugin, if it is known to be in use. */
  plugin?: string;
  /** The folder of the release that the settings install put in `app/`, if one is recorded. */
  release?: string;
  /** For whatever the programs that are tried would write. It is deleted afterwards. */
  scratch: string;
}

export interface Finding {
  /** FAIL means that some of compound does not work now. WARN, that it may not, or works badly. */
  status: "PASS" | "WARN" | "FAIL";
  message: string;
  remedy: string | null;
}

/** A check changes nothing. It has no finding where it does not apply. */
export type Check = (installation: Installation) => Finding[] | Promise<Finding[]>;

export function pass(message: string): Finding {
  return { status: "PASS", message, remedy: null };
}

export function warn(message: string, remedy: string): Finding {
  return { status: "WARN", message, remedy };
}

export function fail(message: string, remedy: string): Finding {
  return { status: "FAIL", message, remedy };
}

/** The problems, or one PASS if there are none. */
export function orPass(problems: Finding[], message: string): Finding[] {
  return problems.length > 0 ? problems : [pass(message)];
}
