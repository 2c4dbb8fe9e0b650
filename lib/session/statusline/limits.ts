/** The status line's fixed limits and periods. */

/** The person's own line is stopped after this long. */
export const OWN_LINE_SECONDS = 60;
/** A paint stops waiting this long before the next one, which would cancel it. */
export const PAINT_MARGIN_MS = 500;

export const DONE_SHOWN_MS = 30_000;
export const FAILED_SHOWN_MS = 60_000;
export const DELIVERY_SHOWN_MS = 10_000;

/** How long the tail shows the phase, and then the summary. */
export const TAIL_TURN_MS = 5000;
/** How long each of several forges is shown. The tail's period would pin each to one tail. */
export const FORGE_TURN_MS = 6000;
/** Every forge has had its turn within this time. */
export const ROUND_MS = 60_000;
