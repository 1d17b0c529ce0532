/** Three bytes of input give at most 264. */
export const MOST_LZF_RATIO = 88;

/** Decompresses `input[start..end]` until `output` holds `size` bytes. False if the input is no LZF, or gives fewer. */
export function inflateLzf(input: Uint8Array, start: number, end: number, output: Uint8Array, size: number): boolean {
  let at = start;
  let filled = 0;
  while (filled < size && at < end) {
    const control = input[at++] as number;
    if (control < 32) {
      const stop = Math.min(size, filled + control + 1);
      while (filled < stop) output[filled++] = input[at++] as number;
    } else {
      const extra = control >= 224 ? (input[at++] as number) : 0;
      let from = filled - ((control & 31) << 8) - (input[at++] as number) - 1;
      if (from < 0) return false;
      const stop = Math.min(size, filled + (control >> 5) + extra + 2);
      while (filled < stop) output[filled++] = output[from++] as number;
    }
  }
  return filled === size && at <= end;
}
