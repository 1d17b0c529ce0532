const JONES_POLYNOMIAL = 0x95ac9329ac4bc9b5n;

/** Row `n` holds what each byte contributes once `n` more bytes have followed it. */
const TABLE = new BigUint64Array(16 * 256);
for (let byte = 0; byte < 256; byte++) {
  let crc = BigInt(byte);
  for (let bit = 0; bit < 8; bit++) crc = (crc >> 1n) ^ (crc & 1n ? JONES_POLYNOMIAL : 0n);
  TABLE[byte] = crc;
}
const step = (crc: bigint, byte: number) => (TABLE[Number(crc & 255n) ^ byte] as bigint) ^ (crc >> 8n);
for (let index = 256; index < TABLE.length; index++) TABLE[index] = step(TABLE[index - 256] as bigint, 0);

// V8 keeps signed 64-bit values in registers as long as they go from a typed array to a typed array.
const SIGNED = new BigInt64Array(TABLE.buffer);
const state = new BigInt64Array(1);
const halves = new Int32Array(state.buffer);

const fourBytes = (word: number, row: number) =>
  (SIGNED[row + 768 + (word & 255)] as bigint) ^
  (SIGNED[row + 512 + ((word >>> 8) & 255)] as bigint) ^
  (SIGNED[row + 256 + ((word >>> 16) & 255)] as bigint) ^
  (SIGNED[row + (word >>> 24)] as bigint);

function addBlocks(view: DataView, end: number): void {
  for (let at = 0; at < end; at += 16) {
    state[0] =
      fourBytes(view.getInt32(at + 12, true), 0) ^
      fourBytes(view.getInt32(at + 8, true), 1024) ^
      fourBytes(view.getInt32(at + 4, true) ^ (halves[1] as number), 2048) ^
      fourBytes(view.getInt32(at, true) ^ (halves[0] as number), 3072);
  }
}

/** Redis's CRC-64 of `bytes`, carried on from that of the bytes before. */
export function crc64(bytes: Uint8Array, before = 0n): bigint {
  const whole = bytes.length - (bytes.length % 16);
  state[0] = before;
  addBlocks(new DataView(bytes.buffer, bytes.byteOffset, whole), whole);
  return bytes.subarray(whole).reduce(step, BigInt.asUintN(64, state[0]));
}
