import assert from "node:assert/strict";
import { groupPrompts } from "../../../../lib/learn/themes/method/group_prompts.ts";
import { matchTheme } from "../../../../lib/learn/themes/method/matcher.ts";
import {
  type Draft,
  history,
  ONE_OFFS,
  RELEASES,
  REVIEW_STEPS,
  REVIEWS,
  said,
} from "./histories.ts";

function proposals(...drafts: (Draft | Draft[])[]) {
  return groupPrompts(history(...drafts)).filter(({ proposed }) => proposed);
}

/** Three wordings of a chore, a fourth, and a prompt about something else. */
const CHORES: Record<string, string[]> = {
  "English": [
    "please update the changelog for this release",
    "add the new entries to the changelog before we release",
    "can you write the release notes in CHANGELOG.md",
    "we are releasing tomorrow, bring the changelog up to date",
    "change the colour of the submit button",
  ],
  "English, with one word in common": [
    "deploy this",
    "time to deploy the app",
    "ok, deploy what we have",
    "could you deploy the latest build now",
    "why is the app slow?",
  ],
  "English, with no word in all three": [
    "address the review comments on the PR",
    "fix what the reviewer said in the pull request",
    "handle the comments on my pull request",
    "please go through the review comments",
    "pull the logo out into its own component",
  ],
  "French, with and without accents": [
    "Déploie la dernière version en préproduction",
    "peux-tu deployer ça en preproduction ?",
    "lance le déploiement sur la préproduction",
    "il faut déployer en préproduction maintenant",
    "pourquoi la page de connexion est lente ?",
  ],
  "Russian": [
    "обнови переводы в файлах локализации",
    "нужно обновить переводы для новых строк",
    "пожалуйста, обновите перевод интерфейса",
    "давай обновим переводы",
    "почему падает сборка на сервере",
  ],
  "Chinese": [
    "幫我更新翻譯檔案",
    "請把新的字串加到翻譯檔案",
    "翻譯檔案也要更新一下",
    "記得同步翻譯檔案",
    "為什麼登入頁面這麼慢",
  ],
  "Japanese": [
    "レビューのコメントに対応してください",
    "レビューコメントを確認して直して",
    "新しいコメントがあるのでレビューに対応して",
    "レビューのコメントを見てほしい",
    "ログイン画面が遅いので調べてください",
  ],
  "Korean": [
    "리뷰 코멘트를 반영해줘",
    "리뷰에 달린 코멘트 확인하고 수정해 주세요",
    "새 리뷰 코멘트가 있어, 반영 부탁해",
    "리뷰 코멘트들 처리해줘",
    "로그인 화면이 왜 느린지 확인해줘",
  ],
  "Thai": [
    "ช่วยแก้คำแปลภาษาไทยให้หน่อย",
    "เพิ่มคำแปลภาษาไทยของหน้าใหม่ด้วย",
    "คำแปลภาษาไทยยังไม่ครบ",
    "ตรวจคำแปลภาษาไทยอีกครั้ง",
    "ทำไมหน้าเข้าสู่ระบบช้า",
  ],
};

for (const [language, [first, second, third, fourth, unrelated]] of Object.entries(CHORES)) {
  Deno.test(`three wordings of a chore are a theme that knows a fourth: ${language}`, () => {
    const themes = proposals(said([first!, second!, third!], { steps: ["make chore"] }));

    assert.deepEqual(themes.map(({ prompts, kind }) => [prompts, kind]), [
      [["p0", "p1", "p2"], "chore"],
    ]);
    assert.equal(matchTheme(fourth!, themes), themes[0]);
    assert.equal(matchTheme(unrelated!, themes), undefined);
  });
}

Deno.test("a correction given three times is a theme, though no one step follows it", () => {
  const themes = proposals(said([
    "no, use pnpm here, not npm",
    "don't run npm in this repo, we use pnpm",
    "I told you: always pnpm instead of npm",
  ], { before: ["npm install"] }));

  assert.deepEqual(themes.map(({ kind, sessions }) => [kind, sessions]), [["correction", 3]]);
  assert.ok(matchTheme("stop calling npm, this project is on pnpm", themes));
  assert.equal(matchTheme("use a darker colour in the header", themes), undefined);
});

Deno.test("interrupts mark a correction in a language whose words are unknown", () => {
  const wordings = [
    "käytä pnpm, älä npm",
    "täällä käytetään pnpm eikä npm",
    "vaihda npm, pnpm käy",
  ];

  assert.equal(proposals(said(wordings, { interrupted: true }))[0]?.kind, "correction");
});

Deno.test("a request of two words is a theme, though its step is common elsewhere too", () => {
  const terse = said(["add a test", "add tests", "please add a test"], { steps: ["npm test"] });

  const themes = proposals(terse, terse, ONE_OFFS, ONE_OFFS.slice(0, 4));

  assert.equal(matchTheme("now add a test for it", themes)?.kind, "unknown");
});

Deno.test("themes are told apart from each other and from what was said once", () => {
  const themes = proposals(REVIEWS, ONE_OFFS, RELEASES);

  assert.deepEqual(themes.map(({ prompts }) => prompts.join(" ")).sort(), [
    "p0 p1 p2",
    "p11 p12 p13",
  ]);
  assert.deepEqual(matchTheme("fix the review comments", themes)?.steps, REVIEW_STEPS);
});

Deno.test("a theme is worded by its plainest prompt", () => {
  const rambling = "when the build is green, look at the review comments and ping the designers";
  const [theme] = proposals(
    REVIEWS,
    said(["PR review comments", rambling], { steps: REVIEW_STEPS }),
  );

  assert.deepEqual([theme?.representative, theme?.text], ["p3", "PR review comments"]);
});

Deno.test("a matcher holds no word that only one session used, and survives JSON", () => {
  const [theme] = proposals(REVIEWS, {
    text: "fix Zebedee's review comments",
    steps: REVIEW_STEPS,
  });

  assert.equal(theme?.prompts.length, 4);
  assert.doesNotMatch(JSON.stringify(theme.matcher), /zebed/i);
  assert.deepEqual(JSON.parse(JSON.stringify(theme.matcher)), theme.matcher);
});

const TEMPLATE = "You are the nightly triage job. Read the open tickets, sort them by severity, " +
  "label duplicates, and answer with one JSON object that lists each ticket, its owner and the " +
  "reason for its rank. The batch is number";

const NOT_WORTH_PROPOSING: Record<string, Draft[]> = {
  "no prompts": [],
  "assent": said(["yes please", "ok, go ahead", "yes please", "yes please"], { steps: ["make"] }),
  "a short reply": said(["kyllä kiitos", "kyllä kiitos", "kyllä, kiitos"]),
  "a plain commit": said(["commit and push", "commit this and push", "commit and push the work"], {
    steps: ["git status", "git add", "git commit", "git push"],
  }),
  "two sessions": REVIEWS.map((draft, place) => ({ ...draft, session: `s${place % 2}` })),
  "calls of a skill": REVIEWS.map((draft) => ({ ...draft, skill: "review" })),
  "a script's template": said([1, 2, 3].map((n) => `${TEMPLATE} ${n}`), {
    steps: ["gh issue list"],
  }),
  "prose that names a skill": said(["now run /ship", "good, run /ship next", "run /ship again"], {
    steps: ["skill:ship"],
  }),
  "files that only share their folders": said(
    ["shrink web/src/app/home/hero.tsx", "delete web/src/app/shop/cart.css", "web/src/app/a/b.ts?"],
    { steps: ["npm test"] },
  ),
  "unrelated requests": ONE_OFFS,
};

for (const [name, drafts] of Object.entries(NOT_WORTH_PROPOSING)) {
  Deno.test(`nothing is proposed for ${name}`, () => assert.deepEqual(proposals(drafts), []));
}

Deno.test("of two wordings for which the agent does the same job, one is proposed", () => {
  const other = said(["answer the bot feedback", "more bot feedback", "see the bot's feedback"], {
    steps: REVIEW_STEPS,
  });

  const themes = groupPrompts(history(REVIEWS, other, ONE_OFFS));

  assert.deepEqual(themes.map(({ proposed }) => proposed), [true, false]);
});

Deno.test("prompts that are only faintly alike are a theme, but not a proposed one", () => {
  const details = (letter: string) => Array.from({ length: 40 }, (_, n) => letter + n).join(" ");
  const faint = said(["a", "b", "c"].map((letter) => `cache ${details(letter)}`), {
    steps: ["make"],
  });

  assert.deepEqual(groupPrompts(history(faint)).map(({ proposed }) => proposed), [false]);
});

Deno.test("prompts whose transcripts are gone do not water a theme's steps down", () => {
  const old = REVIEWS.map(({ text }) => ({ text, unobserved: true }));

  const [theme] = proposals(old, old, old, old, REVIEWS);

  assert.deepEqual([theme?.sessions, theme?.kind, theme?.steps], [15, "chore", REVIEW_STEPS]);
});

Deno.test("wordings that are each sent again and again stay one theme", () => {
  const themes = groupPrompts(history(RELEASES, RELEASES, RELEASES, RELEASES, REVIEWS));

  assert.deepEqual(themes.map(({ sessions }) => sessions), [12, 3]);
});

Deno.test("the order in which prompts are given changes nothing", () => {
  const prompts = history(REVIEWS, ONE_OFFS, RELEASES);

  assert.deepEqual(groupPrompts(prompts.toReversed()), groupPrompts(prompts));
});

const noise = (n: number): string =>
  [3, 7, 11, 13].map((k) => `w${(n * k * k) % (900 + k)}`).join(" ");

Deno.test("prompts about one piece of work are not proposed once it has ended", () => {
  const isProposed = (length: number, places: number[]): boolean => {
    const drafts = Array.from(
      { length },
      (_, n): Draft => RELEASES[places.indexOf(n) % 3] ?? { text: noise(n) },
    );
    return groupPrompts(history(drafts)).find(({ prompts }) => prompts.includes(`p${places[0]}`))!
      .proposed;
  };

  assert.equal(isProposed(600, [10, 11, 12]), false);
  assert.equal(isProposed(600, [10, 300, 590]), true, "it keeps coming back");
  assert.equal(isProposed(600, [590, 594, 598]), true, "it has only just begun");
  assert.equal(isProposed(30, [0, 1, 2]), true, "the history is too short to tell");
});

Deno.test("a long history keeps a frequent theme whole, and still finds a rare one", () => {
  const drafts = Array.from({ length: 3000 }, (_, n): Draft => {
    if (n % 1000 === 1) return RELEASES[(n - 1) / 1000]!;
    return n % 10 === 0 ? REVIEWS[n % 3]! : { text: noise(n) };
  });

  const themes = groupPrompts(history(drafts));

  assert.equal(themes[0]?.prompts.length, 300);
  assert.ok(themes.some(({ prompts }) => prompts.join(" ") === "p1 p1001 p2001"));
});

Deno.test("in a short history, wordings that share one word and no step are a theme", () => {
  const wordings = said([
    "write up today's changes in the changelog",
    "the changelog needs an entry for this feature",
    "mention that fix under unreleased in our changelog",
  ]);

  const themes = proposals(wordings, ONE_OFFS.slice(0, 3));

  assert.deepEqual(themes.map(({ prompts }) => prompts), [["p0", "p1", "p2"]]);
  assert.ok(matchTheme("put it in the changelog", themes));
});
