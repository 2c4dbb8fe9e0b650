/** What a person can choose about an install. A choice stands until they make another. */

export interface Choices {
  /** Put the habits block in the global instructions. */
  habits: boolean;
  /** Add allow rules for the commands that the agent runs. */
  allow: boolean;
  /** Keep the session hook's reading to the state directory. */
  stateOnly: boolean;
  /** Wire compiled hooks in place of their bundles. */
  compile: boolean;
  /** Wire the status line, around the person's own. */
  statusLine: boolean;
  /** Add the shipped skills and agents. */
  skills: boolean;
  /** Add the optional ones too. */
  extras: boolean;
  /** The person has agreed to the paid review. */
  review: boolean;
  /** The person has agreed to the paid model check. */
  claimModel: boolean;
}

export const DEFAULT_CHOICES: Choices = {
  habits: true,
  allow: true,
  stateOnly: false,
  compile: false,
  statusLine: true,
  skills: true,
  extras: false,
  review: false,
  claimModel: false,
};
