/** Rewrites schemas/suite.json from the definition of a suite. */

import { suiteSchema } from "../lib/skills/eval/suite_shape.ts";

const FILE = new URL("../schemas/suite.json", import.meta.url);

Deno.writeTextFileSync(FILE, suiteSchema());
