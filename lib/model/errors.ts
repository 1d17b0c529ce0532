import type { ZodType } from "zod";

export const STATUS_OF_ERROR = {
  invalid_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  cannot_connect: 422,
  rate_limited: 429,
} as const;

export type ErrorCode = keyof typeof STATUS_OF_ERROR;

/** A failure whose message is written for the user and is safe to show. */
export class UserError extends Error {
  override readonly name = "UserError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** By name, since the pages and the runtime are bundled apart and each has its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "UserError";
}

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new UserError("not_found", `There is no such ${what}.`);
  return value;
}

export function validate<T>(schema: ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new UserError("invalid_input", problems.join("; "));
}
