/** The variables with which `gh` asks nothing, and prints plain JSON. */
export const UNATTENDED_GH = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  // Either would put colours in its JSON.
  GH_FORCE_TTY: "",
  CLICOLOR_FORCE: "0",
};
