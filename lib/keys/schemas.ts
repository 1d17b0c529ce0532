import * as z from "zod";
import { MEASURES } from "#lib/model/key-watch.ts";
import { printableKey } from "#lib/model/printable.ts";
import { LONGEST_KEPT_NAME, parseKeyName } from "./name.ts";

/** One spelling for each name, however its bytes were escaped. */
export const keyName = z
  .string()
  .max(4 * LONGEST_KEPT_NAME)
  .transform(parseKeyName)
  .refine(({ length }) => length <= LONGEST_KEPT_NAME, `may have ${LONGEST_KEPT_NAME} bytes`)
  .transform((bytes) => printableKey(bytes));

export const database = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const size = z
  .number()
  .min(0)
  .max(2 ** 50);

export const watchRule = z.object({ measure: z.enum(MEASURES).default("length"), threshold: size });
