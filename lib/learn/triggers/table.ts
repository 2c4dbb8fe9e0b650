import { COMMAND } from "./command.ts";
import { ERROR } from "./error.ts";
import { FINISH } from "./finish.ts";
import { KEYWORD } from "./keyword.ts";
import { PATH } from "./path.ts";
import { SIGNATURE } from "./signature.ts";
import { THEME } from "./theme.ts";
import { TOOL } from "./tool.ts";

/** Each kind of trigger, by its key in files and exports. Ids depend on the order: add at the end. */
export const TRIGGERS = {
  commands: COMMAND,
  errors: ERROR,
  signatures: SIGNATURE,
  tools: TOOL,
  keywords: KEYWORD,
  paths: PATH,
  themes: THEME,
  at: FINISH,
};
