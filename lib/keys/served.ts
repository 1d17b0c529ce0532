import type { SlotRanges } from "#lib/model/topology.ts";
import { parseKeyName } from "./name.ts";
import { slotOf } from "./slot.ts";

/** Whether a node with these slots has the key of that printable name. */
export function serves(slots: SlotRanges, key: string): boolean {
  const slot = slotOf(Array.from(parseKeyName(key), (byte) => String.fromCharCode(byte)).join(""));
  return slots.some(([first, last]) => slot >= first && slot <= last);
}
