/** What people write for the agent: lesson files, and the listing of skills. */

import { listingOf, widening } from "../report/context.ts";
import { checkLessonFiles } from "../sharing/check.ts";
import { placeOf } from "../sharing/problem.ts";
import { counted } from "../text.ts";
import { fail, type Finding, orPass, type Patient, warn } from "./finding.ts";

export function checkLessons({ launch: { root } }: Patient): Finding[] {
  const { files, problems } = checkLessonFiles(root);
  return orPass(
    problems.map((problem) => fail(`${placeOf(problem)}: ${problem.message}`, problem.nextStep)),
    `${counted(files.length, "lesson file")} in ${root}, none broken`,
  );
}

export function checkListing({ launch }: Patient): Finding[] {
  const listing = listingOf(launch);
  return orPass(
    widening(listing).map(({ reason, command }) =>
      warn(reason, `\`compound report context\` lists them by size. For room: \`${command}\``)
    ),
    `${counted(listing.skills.length, "skill")} listed, within the budget`,
  );
}
