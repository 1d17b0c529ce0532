import { type ErrorCode, isUserError, UserError } from "#lib/model/errors.ts";

/** A UserError would lose its name and code on the way to another thread, so it travels as a value. */
export type Settled<T> = { value: T } | { code: ErrorCode; message: string };

export const settle = <T>(work: () => Promise<T>): Promise<Settled<T>> =>
  work().then(
    (value) => ({ value }),
    (error) => (isUserError(error) ? { code: error.code, message: error.message } : Promise.reject(error)),
  );

export function valueOrThrow<T>(settled: Settled<T>): T {
  if ("value" in settled) return settled.value;
  throw new UserError(settled.code, settled.message);
}
