import { claude } from "./claude.ts";
import { codex } from "./codex/mod.ts";
import { fixture } from "./fixture.ts";
import type { Host } from "./host.ts";

export const HOSTS = { fixture, claude, codex } satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];
