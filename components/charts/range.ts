import { createLoader, createSerializer, parseAsInteger } from "nuqs/server";
import { DEFAULT_RANGE_SECONDS } from "#lib/model/time.ts";

/** The range in a page's address: the `last` seconds, moving with the clock, or `from` and `to`. */
export const RANGE_PARSERS = {
  last: parseAsInteger.withDefault(DEFAULT_RANGE_SECONDS),
  from: parseAsInteger,
  to: parseAsInteger,
};

export const loadRange = createLoader(RANGE_PARSERS);
export const withRange = createSerializer(RANGE_PARSERS);
