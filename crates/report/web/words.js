// Words as the search compares them: "The Libraries" and "library" are the same.

const MINOR_WORDS = new Set("a an the my your his her its our their some to at in on of for with and go goes going went".split(" "));
const IRREGULAR = new Map(Object.entries({
  children: "child", men: "man", women: "woman", teeth: "tooth", feet: "foot", people: "person", buses: "bus",
  ate: "eat", bought: "buy", brought: "bring", drank: "drink", drove: "drive", got: "get", made: "make", met: "meet",
  paid: "pay", sat: "sit", saw: "see", slept: "sleep", swam: "swim", took: "take",
}));

/** The length from which a word may be a slip of the keyboard. Shorter words are one letter from many others. */
const LEAST_SLIP = 5;

/** The words of `text`, without case, accents or punctuation. */
function plainWords(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}|['’]s\b|['’]/gu, "").toLowerCase();
  return bare.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The words of `text` that tell it from others: "going to the gym" is "gym". */
function mainWords(text) {
  const words = plainWords(text);
  const main = words.filter((word) => !MINOR_WORDS.has(word));
  return main.length ? main : words;
}

const stems = new Map();

/** What the inflections and the British and American spellings of a word share. It need not be a word. */
function stem(word) {
  if (!stems.has(word)) {
    const shared = (IRREGULAR.get(word) ?? word)
      .replace(/(..)ie[sd]$/, "$1y")
      .replace(/(..[^su])s$/, "$1")
      .replace(/(..t)re$/, "$1er")
      .replace(/(...)our/, "$1or")
      .replace(/^(.*[aeiouy].*[^e])(ing|ed)$/, "$1")
      .replace(/(...)e$/, "$1")
      .replace(/(..)([^aeiou])\2$/, "$1$2");
    stems.set(word, shared);
  }
  return stems.get(word);
}

/** Whether `typed` is `known` with one letter added, dropped, changed, or swapped with the next. */
function isSlip(typed, known) {
  if (typed.length < LEAST_SLIP || Math.abs(typed.length - known.length) > 1) return false;
  let same = 0;
  while (same < typed.length && typed[same] === known[same]) same += 1;
  const [a, b] = [typed.slice(same), known.slice(same)];
  const swapped = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return swapped || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}
