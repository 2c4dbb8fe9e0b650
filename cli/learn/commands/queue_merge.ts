import { mergeFoundThemes } from "../../../lib/learn/queue/decide_theme.ts";
import { findTheme } from "../../../lib/learn/queue/find_theme.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { themeJson, themeText, withSkills } from "../theme_view.ts";

export default defineCommand({
  summary: "Make one theme of several that mean the same",
  args: ["ID", "ID..."],
  flags: JSON_FLAG,
  examples: ["compound queue merge 3f9a 07c2"],
  run({ json }, ...ids): void {
    using workspace = openWorkspace();
    using opened = new DisposableStack();
    const id = mergeFoundThemes(ids.map((id) => opened.use(findTheme(workspace, id))));
    const { index, theme } = opened.use(findTheme(workspace, id));
    const [merged] = withSkills(workspace, index, [theme]);
    if (json) return printJson({ theme: themeJson(merged!) });
    print(themeText(merged!));
    if (theme.state !== "accepted") return;
    notice(
      "Its lesson still fires on the earlier wordings alone. To add the others, keep it again:\n" +
        `  compound lesson add SAME_TEXT --from ${id}, or for a skill: --from ${id} --skill NAME`,
    );
  },
});
