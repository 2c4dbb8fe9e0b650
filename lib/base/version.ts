import config from "../../deno.json" with { type: "json" };

/** The version of this copy of compound. */
export const VERSION: string = config.version;
