import { pino, stdTimeFunctions } from "pino";

/** One JSON object a line on standard error, from any thread. Standard output is for whoever started it by hand. */
export const log = pino(
  {
    base: null,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Not an error's other properties: ioredis attaches the command that failed, AUTH's password included.
    serializers: { err: (error?: Error) => ({ type: error?.name, message: error?.message, stack: error?.stack }) },
  },
  // Unheard, a failed write would end the process once the log's disk is full.
  process.stderr.on("error", () => {}),
);
