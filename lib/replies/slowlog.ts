import { exists, getKeyIndexes } from "@ioredis/commands";
import { printableKey } from "#lib/model/printable.ts";
import type { SlowCommand } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { splitAddress } from "./address.ts";

/** An entry of SLOWLOG GET. Servers before 4.0 give no client. */
export type SlowlogEntry = [
  entry: number,
  unixSeconds: number,
  microseconds: number,
  words: Uint8Array[],
  address?: Uint8Array,
  clientName?: Uint8Array,
];

const decoder = new TextDecoder();

/** The first argument is not always a key: for AUTH, ECHO or EVAL it is a secret, a value or a script. */
function firstKey(command: string, args: Uint8Array[]): Uint8Array | undefined {
  if (!exists(command)) return undefined;
  // The log keeps 32 words, so a stated key count may point past them.
  const words = args.map((arg) => decoder.decode(arg)).map((word) => (Number(word) > args.length ? "1" : word));
  return args[getKeyIndexes(command, words)[0] ?? -1];
}

export function parseSlowlog(entries: SlowlogEntry[]): SlowCommand[] {
  return entries.map(([entry, unixSeconds, microseconds, [name = new Uint8Array(), ...args], address, clientName]) => {
    const command = printableKey(name).toLowerCase();
    const key = firstKey(command, args);
    return {
      at: unixSeconds * SECOND,
      entry,
      microseconds,
      command,
      key: key ? printableKey(key) : null,
      host: splitAddress(decoder.decode(address)).host || null,
      clientName: decoder.decode(clientName) || null,
    };
  });
}
