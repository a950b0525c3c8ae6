// Tells whether texts match a search, whatever their capitals and accents.

// These letters have no accent that Unicode can take off, but people type them plain.
/** @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "’": "'" };

/** @param {string} text */
export function folded(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/[^ -~]/gu, (letter) => PLAIN[letter] ?? letter);
}

/** Returns a test of whether some texts have every word that was typed. A blank finds all.
 * @param {string} typed @returns {(texts: string[]) => boolean} */
export function searchFor(typed) {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  if (!words.length) return () => true;
  return (texts) => {
    const all = folded(texts.join("\n"));
    return words.every((word) => all.includes(word));
  };
}
