const LOOKALIKES = 'аеорсухіјѕАВЕКМНОРСТХІοαινρΑΒΕΙΚΜΝΟΡΤ';
const LATIN = 'aeopcyxijsABEKMHOPCTXIoaivpABEIKMNOPT';

/** Unicode tag characters show as nothing, yet a model reads them as ASCII. */
function revealTags(text: string): string {
  return text.replace(/[\u{e0020}-\u{e007e}]+/gu, (run) => {
    const letters = Array.from(run, (tag) => String.fromCharCode((tag.codePointAt(0) ?? 0) - 0xe0000));
    return `\n${letters.join('')}\n`;
  });
}

/** Only in words that mix alphabets, so that Russian and Greek stay as they are. */
function foldLookalikes(text: string): string {
  if (!/[\u0370-\u04ff]/.test(text)) return text;
  return text.replace(/[a-z\u0370-\u04ff]+/gi, (word) =>
    /[a-z]/i.test(word)
      ? Array.from(word, (letter) => LATIN[LOOKALIKES.indexOf(letter)] ?? letter).join('')
      : word,
  );
}

/** Undoes what changes a text's bytes and not its reading: styled letters, accents, invisibles, spacing. */
export function fold(text: string): string {
  const plain = revealTags(text)
    // Marks go first as well as last, because normalising a long run of them takes quadratic time.
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”„«»「」]/g, '"')
    .replace(/\s{2,}|[^\S ]/g, (gap) => (/[\n\r]/.test(gap) ? '\n' : ' '));
  return foldLookalikes(plain).trim();
}
