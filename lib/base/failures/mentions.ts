/** Whether `text` has `word` in it, and not as a piece of a longer word. */
export function mentions(text: string, word: string): boolean {
  if (word === "") return false;
  const joiner = word.startsWith("-") ? /[\w-]/ : /\w/;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const before = text[at - 1] ?? " ";
    const after = text[at + word.length] ?? " ";
    if (!joiner.test(before) && !joiner.test(after)) return true;
  }
  return false;
}
