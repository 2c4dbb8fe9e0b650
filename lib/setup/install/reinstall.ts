/** The remedy for a broken release, whose own launcher is of no use. */
export const REINSTALL =
  "Run the installer again from where you got compound: in a checkout, `deno run -A install.ts`";
