import { createLoader, createSerializer, parseAsInteger, parseAsString } from "nuqs/server";

/** Whose pool a server's page is about: an address, or a pool that reports its usage. */
export const SUBJECT_PARSERS = { host: parseAsString, pool: parseAsInteger };

export const loadSubject = createLoader(SUBJECT_PARSERS);
export const withSubject = createSerializer(SUBJECT_PARSERS);
