import * as z from "zod";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "#lib/model/credentials.ts";
import { DEFAULT_RANGE_SECONDS, resolveRange } from "#lib/model/time.ts";

/** The year 3000. */
const LATEST = 32_503_680_000_000;
const EPOCH_MS = "must be a time in epoch milliseconds";

export const time = z.number(EPOCH_MS).min(0, EPOCH_MS).max(LATEST, EPOCH_MS).transform(Math.floor);
const timeInQuery = z.string().regex(/\d/, EPOCH_MS).transform(Number).pipe(time);

export const name = z.string().trim().min(1, "must not be empty").max(200, "may have 200 characters");

export const password = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `needs at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(MAX_PASSWORD_LENGTH, `may have ${MAX_PASSWORD_LENGTH} characters`);

/** For the audit log. */
export const describeChanges = (changes: object) =>
  JSON.stringify(changes).replace(/["{}]/g, "").replace(/[:,]/g, "$& ");

/** Without `node`, a server's first. */
export const nodeQuery = z.object({ node: z.coerce.number().int().optional() });

export const momentQuery = nodeQuery.extend({ at: timeInQuery.optional() });

export const rangeQuery = nodeQuery
  .extend({
    from: timeInQuery.optional(),
    to: timeInQuery.optional(),
    last: z.coerce.number().int().min(1).max(1e9).default(DEFAULT_RANGE_SECONDS),
  })
  .transform(({ node, ...choice }) => ({ node, range: resolveRange(choice, Date.now()) }))
  .refine(({ range }) => range.from <= range.to, "from must not be after to");
