const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const hex = (byte: number) => `\\x${byte.toString(16).padStart(2, "0")}`;

/** Control, direction-changing and invisible characters could disguise a name or drive a terminal. */
export const escapeControls = (text: string) =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => Array.from(new TextEncoder().encode(character), hex).join(""));

/** A key as redis-cli would take it between double quotes. Keys are bytes: valid UTF-8 is shown as such. */
export function printableKey(bytes: Uint8Array): string {
  const quote = (text: string) => text.replace(/["\\]/g, "\\$&");
  try {
    return escapeControls(quote(utf8.decode(bytes)));
  } catch {
    return Array.from(bytes, (byte) => (byte > 31 && byte < 127 ? quote(String.fromCharCode(byte)) : hex(byte))).join(
      "",
    );
  }
}
