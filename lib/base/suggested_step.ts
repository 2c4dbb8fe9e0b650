/** Something that a report leaves to the person, with the command that acts on it. */
export interface SuggestedStep {
  reason: string;
  command: string;
}
