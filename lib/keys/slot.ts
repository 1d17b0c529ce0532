// Names here have a character for each byte.

const SLOTS = 16_384;

/** What a cluster hashes in place of the whole name, if the name has one. */
export function hashTagOf(name: string): string | null {
  const start = name.indexOf("{") + 1;
  const end = start && name.indexOf("}", start);
  return end > start ? name.slice(start, end) : null;
}

/** CRC-16/XMODEM, as the cluster specification has it. */
export function slotOf(name: string): number {
  let crc = 0;
  for (const character of hashTagOf(name) ?? name) {
    crc ^= character.charCodeAt(0) << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc % SLOTS;
}
