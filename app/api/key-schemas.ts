import { z } from "zod";
import { LONGEST_KEPT_NAME, parseKeyName } from "#lib/keys/name.ts";
import { MEASURES } from "#lib/model/key-watch.ts";
import { printableKey } from "#lib/model/printable.ts";
import { nodeQuery } from "./schemas.ts";

/** One spelling for each name, however its bytes were escaped. */
const keyName = z
  .string()
  .max(4 * LONGEST_KEPT_NAME)
  .transform(parseKeyName)
  .refine(({ length }) => length <= LONGEST_KEPT_NAME, `may have ${LONGEST_KEPT_NAME} bytes`)
  .transform((bytes) => printableKey(bytes));

const database = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const keyBody = z.object({ db: database.default(0), key: keyName });
export const keyQuery = nodeQuery.extend({ db: z.coerce.number().pipe(database).default(0), key: keyName });

const size = z
  .number()
  .min(0)
  .max(2 ** 50);

export const watchRule = z.object({ measure: z.enum(MEASURES).default("length"), threshold: size });

export const keySettingsBody = z
  .strictObject({
    stringBytes: size,
    elements: size,
    anyBytes: size,
    linkMbits: z.number().min(1).max(1e7),
    scanEveryHours: z
      .number()
      .max(24 * 365)
      .refine((hours) => hours === 0 || hours >= 0.25, "must be 0 for never, or at least 0.25"),
  })
  .partial();
