/** The versions that compound is tested with. Older ones may lack something that it uses. */

export const OLDEST_DENO = "2.6.8";
export const OLDEST_HOST = "2.1.92";
export const TESTED_HOST = "2.1.358";
