const SEPARATOR = /([:/|#={}[\]() ,;])/;
const JOINER = /([_.-])/;

/** What follows one of these is somebody's identity or secret, however much it looks like a word. */
const OWNS_AN_ID =
  /(sess(ion)?|sid|token|secret|key|auth|pass(word)?|user(name)?|account|email|login|otp|code|nonce|csrf|jwt|reset|invite|id|follower|following|friend|cart|ratelimit|profile|inbox|customer|member|timeline|feed)s?$/i;

/** Pronounceable and in one case or camelCase, as a name that a programmer typed is and a random id is not. */
function isWord(part: string): boolean {
  if (/^(v\d{1,2}|[a-z]{0,3})$/.test(part)) return true;
  if (!/^([A-Z]?[a-z]{2,}([A-Z][a-z]{2,})*|[A-Z]+)$/.test(part)) return false;
  return part
    .split(/(?<=[a-z])(?=[A-Z])/)
    .every((word) => word.length <= 13 && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|^[a-f]{6,}$/i.test(word));
}

/** Keeps the words that a segment starts with: `session_9f3a` is `session_*`. */
function maskSegment(segment: string): string {
  if (segment.includes("@")) return "*";
  const parts = segment.split(JOINER);
  const firstId = parts.findIndex(
    (part, index) =>
      index % 2 === 0 &&
      (!isWord(part) || (part.length > 3 && !OWNS_AN_ID.test(part) && OWNS_AN_ID.test(parts[index - 2] ?? ""))),
  );
  if (firstId < 0) return segment;
  // Base64url holds joiners of its own, and its first few letters can pass for a short word.
  return /^([a-z]{3}|[a-z]{1,2}_|[A-Za-z]{5})/.test(segment) ? `${parts.slice(0, firstId).join("")}*` : "*";
}

/** `session:9f3a…` is `session:*`. In doubt a part is masked: a reader loses less by that than a user by a leak. */
export function maskKey(key: string): string {
  let previous = "";
  const parts = key.split(SEPARATOR).map((part, index) => {
    if (index % 2 === 1 || part === "") return part;
    const masked = OWNS_AN_ID.test(previous) ? "*" : maskSegment(part);
    previous = part;
    return masked;
  });
  // Base64 and people's names hold separators of their own, and short runs between them can pass for words.
  return parts.join("").replace(/\*[/=+ ][^:]*/g, "*");
}
