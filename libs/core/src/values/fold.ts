const NOT_PLAIN = /[^\x20-\x5f\x61-\x7e]|^ | $| {2}/;

/**
 * A name as it is compared: without case, the dots of Turkish i, odd spaces or typographic punctuation. Accents
 * stay, because Gül and Gul are two people.
 */
export function foldName(text: string): string {
  if (!NOT_PLAIN.test(text)) return text.toLowerCase();
  return text
    .replace(/[´`‘’ʼ]/g, "'")
    .normalize('NFKC')
    .toLowerCase()
    .replace(/i\u0307|ı/g, 'i')
    .replace(/\p{Pd}/gu, '-')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** A heading or keyword as it is compared: its letters and digits alone, so `Hire_date *` is `hireDate`. */
export function foldHeading(text: string): string {
  return foldName(text)
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}+#%]/gu, '');
}
