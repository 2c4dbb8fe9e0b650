/** The words by which prompts are compared, in any script. */

import { onDemand } from "../../../base/on_demand.ts";

/** A request is at the start of a prompt, and a standing instruction is often at its end. */
const HEAD_LENGTH = 400;
const TAIL_LENGTH = 120;

/** Cutting words this short joins most of their inflections, in any language that has suffixes. */
const STEM_LENGTH = 5;

/**
 * Grammar and assent in widely used languages. A long history discounts common words by itself,
 * so this list matters most to a short one.
 */
const fillers = onDemand(() =>
  new Set(
    `the an and or but if so as of to in on at by for from with into about is are was were be been it
  its this that these those there theres here we you me my our your us they them their he she do
  does did doing done have has had can could would should will shall may might must please pls ok
  okay yes yeah yep sure thanks thank let lets just also now then again some any all what which who
  how why when where think like want need needs go get going ahead continue proceed ll ve re im
  thats very really maybe well too than both one more still once good great seems not no don dont
  doesn didn isn whats nice perfect cool fine agree agreed approved sounds sense lgtm hmm
  el la los las un una de del en que por para con es lo al se si favor gracias vale puedes
  le les des du une et est pour dans sur ce il je tu vous pas oui merci plait peux
  der die das den dem ein eine einen und ist zu mit fur von auf ich bitte ja nein nicht danke
  os um uma em na da dos com nao sim obrigado di che per non grazie het een van
  на не по что это как для из да нет ты мы пожалуиста спасибо даваи
  해줘 해주 주세 그리 좋아 계속 ช่วย ให้ หน่อย ครับ ค่ะ ที่ และ ของ ได้ ด้วย การ`.split(/\s+/),
  )
);

/** Links, masked secrets, and the folders above a file's own, which many paths have in common. */
const NOT_WORDS = /https?:\/\/\S+|\[secret\]|(?<![!-~])[!-~]*\/(?=[!-.0-~]+\/[!-.0-~])/g;
const ASCII_WORD = /[a-z][a-z\d]+/g;

/**
 * The distinct words of a text, as stems or, where no spaces part them, as pairs of characters. Texts
 * that are given the same `known` share each word's stem, which halves the memory of a long history.
 */
export function wordsOf(text: string, known: Map<string, string> = new Map()): Set<string> {
  const ends = text.length <= HEAD_LENGTH + TAIL_LENGTH
    ? text
    : `${text.slice(0, HEAD_LENGTH)} ${text.slice(-TAIL_LENGTH)}`;
  const plain = ends.toLowerCase().replace(NOT_WORDS, " ");
  const words = /[^\s -~]/.test(plain) ? splitAnyScript(plain) : plain.match(ASCII_WORD) ?? [];
  const stems = new Set<string>();
  for (const word of words) {
    const stem = known.getOrInsertComputed(word, stemOf);
    if (stem) stems.add(stem);
  }
  return stems;
}

/** A filler has none. */
function stemOf(word: string): string {
  if (fillers().has(word)) return "";
  if (word.length > STEM_LENGTH + 3) return word.slice(0, STEM_LENGTH);
  return word.replace(/(?<=..)s$/, "").replace(/(?<=...)(?:ing|ed|e)$/, "").slice(0, STEM_LENGTH);
}

function splitAnyScript(text: string): string[] {
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  const words: string[] = [];
  // Japanese hiragana and the commonest Chinese particles are grammar, and part words as spaces do.
  const rest = unaccented
    .replace(/[\u3040-\u309f的了嗎吗吧呢我你請请幫帮把]|一下/g, " ")
    .replace(/[\u30a1-\u30fa\u30fc]{2,}|[\u3400-\u9fff]+/g, (run) => {
      words.push(...run.length === 1 ? [run] : pairsOf(run));
      return " ";
    })
    .replace(/[\uac00-\ud7a3]+/g, (run) => ` ${run.slice(0, 2)} `)
    .replace(/[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+/g, spacedByDictionary);
  return words.concat(rest.match(/\p{L}[\p{L}\p{M}\d]+/gu) ?? []);
}

function pairsOf(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));
}

const segmenter = onDemand(() => new Intl.Segmenter("th", { granularity: "word" }));

/** Thai, Lao, Burmese and Khmer have no spaces, and pairs of their letters mean too little. */
function spacedByDictionary(run: string): string {
  return ` ${Array.from(segmenter().segment(run), ({ segment }) => segment).join(" ")} `;
}
