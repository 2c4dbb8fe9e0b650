/** What stands in the place of a secret, or of a text that was forgotten. */
export const MASK = "[secret]";
