import * as z from "zod";
import { database, keyName, size } from "#lib/keys/schemas.ts";
import { nodeQuery } from "./schemas.ts";

export const keyBody = z.object({ db: database.default(0), key: keyName });
export const keyQuery = nodeQuery.extend({ db: z.coerce.number().pipe(database).default(0), key: keyName });

export { watchRule } from "#lib/keys/schemas.ts";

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
