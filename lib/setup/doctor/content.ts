/** What people write for the agent: lesson files, and the listing of skills. */

import { counted } from "../../base/text.ts";
import { adviseOnListing, listingSize } from "../../host/listing_size.ts";
import { checkLessonFiles } from "../../learn/sharing/check.ts";
import { placeOf } from "../../learn/sharing/problem.ts";
import { fail, type Finding, type Installation, orPass, warn } from "./finding.ts";

export function checkLessons({ launch: { root } }: Installation): Finding[] {
  const { files, problems } = checkLessonFiles(root);
  return orPass(
    problems.map((problem) => fail(`${placeOf(problem)}: ${problem.message}`, problem.nextStep)),
    `${counted(files.length, "lesson file")} in ${root}, none broken`,
  );
}

export function checkListing({ launch }: Installation): Finding[] {
  const listing = listingSize(launch);
  return orPass(
    adviseOnListing(listing).map(({ reason, command }) =>
      warn(reason, `\`compound report context\` lists them by size. For room: \`${command}\``)
    ),
    `${counted(listing.skills.length, "skill")} listed, within the budget`,
  );
}
