// Runs once for every key, so it works on bytes and allocates nothing.

const DIGIT = 1;
const HEX_LETTER = 2;
const CAPITAL = 4;
const LETTER = 8;
const NON_ASCII = 16;
const BINARY = 32;
/** Ends a token. */
const MARK = 64;
/** A mark that is found inside ids: UUIDs, dates, addresses, base64. */
const JOINER = 128;

const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (byte < 32 || byte === 127) return BINARY;
  if (byte > 127) return NON_ASCII;
  if (/\d/.test(character)) return DIGIT;
  if (/[a-z*]/i.test(character))
    return (/[a-f]/i.test(character) ? HEX_LETTER : LETTER) | (/[A-Z]/.test(character) ? CAPITAL : 0);
  return /[-_.+=%@]/.test(character) ? MARK | JOINER : MARK;
});

export const isMark = (byte: number) => (KINDS[byte] as number) >= MARK;

export const STAR = 42;
const AT = 64;
const COLON = 58;
const SLASH = 47;
const LONGEST_WORD = 48;

/** Past either of these, the rest of a pattern is one `*`. */
const LONGEST_PATTERN = 160;
const MOST_IDS = 5;
export const PATTERN_CAPACITY = LONGEST_PATTERN + LONGEST_WORD + 4;

/** Java's serialisation puts this and two bytes of length before a string, as Spring does by default. */
const JAVA_STRING = [0xac, 0xed, 0x00, 0x05, 0x74];
const isJavaString = (name: Uint8Array, at: number) => JAVA_STRING.every((byte, index) => name[at + index] === byte);

function isUtf8(name: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; ) {
    const lead = name[at++] as number;
    if (lead < 128) continue;
    if (lead < 0xc2 || lead > 0xf4) return false;
    for (let more = Math.clz32(~lead << 24) - 1; more > 0; more--) {
      if (at === end || (name[at++] as number) >> 6 !== 2) return false;
    }
  }
  return true;
}

/** How much of a token that holds a digit is a word: all of `v2` and `i18n`, the `user` of `user42`, none of `9f3a`. */
function wordLength(name: Uint8Array, start: number, end: number): number {
  let [at, kinds] = [start, 0];
  while (KINDS[name[at] as number] !== DIGIT) kinds |= KINDS[name[at++] as number] as number;
  if (kinds < LETTER) return 0;
  const letters = at - start;
  while (at < end && KINDS[name[at] as number] === DIGIT) at++;
  const isName = at < end ? end - start <= 4 : letters === 1 && name[start] === 0x76 && end - start <= 3;
  if (isName) return end - start;
  return at === end && letters <= 20 ? letters : 0;
}

/** Whether a token mixes its cases, or its letters and digits, as base64 does and a word does not. */
function isScrambled(name: Uint8Array, start: number, end: number): boolean {
  let [capitals, small, innerDigits] = [0, 0, 0];
  for (let at = start; at < end; at++) {
    const kind = KINDS[name[at] as number] as number;
    if (kind === DIGIT) continue;
    if (kind & CAPITAL) capitals++;
    else small++;
    if (at > start && KINDS[name[at - 1] as number] === DIGIT) innerDigits++;
  }
  return small > 0 && (innerDigits > 1 || capitals > Math.max(2, 0.3 * (end - start)));
}

const isInBase64 = (byte: number) => byte === SLASH || (KINDS[byte] !== MARK && KINDS[byte] !== BINARY);

/** Writes `user:*:profile` to `pattern` for the name `user:1042:profile`, and returns its length. */
export function foldIds(name: Uint8Array, start: number, end: number, pattern: Uint8Array): number {
  let at = start;
  let size = 0;
  if (name[at] === JAVA_STRING[0] && end - at > 7 && isJavaString(name, at)) {
    pattern[size++] = STAR;
    at += 7;
  }
  // Places in `pattern`: where the joined tokens around this one begin, where the last id among them ends,
  // where the last text ends that an id would hardly have spelled by chance, and where base64 could have begun.
  let runStart = size;
  let idEnd = -1;
  let textEnd = 0;
  let partStart = size;
  let inAddress = false;

  for (let ids = 0; at < end; ) {
    const tokenStart = at;
    let kinds = 0;
    let kind = 0;
    for (; at < end; at++) {
      kind = KINDS[name[at] as number] as number;
      if (kind >= BINARY) break;
      kinds |= kind;
    }
    const isBinary = kind === BINARY || (kinds >= NON_ASCII && !isUtf8(name, tokenStart, at));
    if (isBinary || size > LONGEST_PATTERN || ids > MOST_IDS) {
      if (isBinary) size = Math.min(size, textEnd);
      pattern[size] = STAR;
      return size + 1;
    }

    if (kinds & CAPITAL && kinds >= LETTER && isScrambled(name, tokenStart, at)) {
      // Base64 holds marks of its own, and the short runs between them can pass for words.
      while (at < end && isInBase64(name[at] as number)) at++;
      size = Math.min(size, Math.max(textEnd, partStart));
      pattern[size++] = STAR;
      ids++;
      if (at === end || KINDS[name[at] as number] === BINARY) break;
      pattern[size++] = name[at++] as number;
      [runStart, partStart, textEnd, idEnd, inAddress] = [size, size, size, -1, false];
      continue;
    }

    const length = at - tokenStart;
    const followsId = idEnd >= 0 && idEnd === size - 1;
    let kept = length;
    if (at < end && name[at] === AT && length > 0) {
      size = runStart;
      idEnd = -1;
      inAddress = true;
    }
    if (inAddress || length > LONGEST_WORD) kept = 0;
    else if (kinds & DIGIT) kept = kinds < LETTER ? 0 : wordLength(name, tokenStart, at);
    else if ((kinds & ~CAPITAL) === HEX_LETTER && (length >= 8 || (followsId && length === 4))) kept = 0;

    if (kept === 0 && followsId && idEnd >= 0) size = idEnd;
    else {
      for (let index = 0; index < kept; index++) pattern[size++] = name[tokenStart + index] as number;
      if (kept < length) {
        pattern[size++] = STAR;
        idEnd = size;
        ids++;
      }
    }

    if (at === end) break;
    const mark = name[at++] as number;
    pattern[size++] = mark;
    if (kept >= (kinds & CAPITAL ? 5 : 3) || (mark === COLON && length > 0)) textEnd = size;
    if (kind === MARK) {
      runStart = size;
      if (mark !== SLASH) partStart = size;
      idEnd = -1;
      inAddress = false;
    }
  }
  return size;
}
