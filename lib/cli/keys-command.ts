import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_BIG_LIMITS, DEFAULT_LINK_MBITS } from "#lib/model/keys.ts";
import { withConnectionOptions } from "./connection-options.ts";
import { wholeNumber, withReportOptions } from "./options.ts";

function size(text: string): number {
  const [, number, unit = ""] = /^(\d+(?:\.\d+)?) ?([kmg]?)(?:i?b)?$/i.exec(text) ?? [];
  if (!number) throw new InvalidArgumentError("Give a size such as 10240, 10KB or 1.5MB.");
  return Math.round(Number(number) * 1024 ** "_kmg".indexOf(unit.toLowerCase() || "_"));
}

const { stringBytes, elements, anyBytes } = DEFAULT_BIG_LIMITS;

export const addKeysCommand = (program: Command) =>
  withReportOptions(withConnectionOptions(program.command("keys")))
    .description("find the big keys of a live server or an RDB file, and what takes the memory")
    .argument("<redis-url|file>", "a server, an RDB file (gzipped or not), or - for standard input")
    .option("--full-speed", "use as much of the server's core as it gives, not 10%")
    .option("--exact", "read the type, expiry and length of every key")
    .option("--on-primary", "read a primary even where it has a healthy replica")
    .option("--allow-touch", "read lengths even where that changes which keys the server evicts")
    .option("--big-string <size>", "a longer string is big", size, stringBytes)
    .option("--big-collection <elements>", "a longer collection is big", wholeNumber(0, 2 ** 40), elements)
    .option("--big-key <size>", "any key with more memory is big", size, anyBytes)
    .option("--link-mbits <speed>", "the server's network link, in Mbit/s", wholeNumber(1, 1e7), DEFAULT_LINK_MBITS)
    .addOption(new Option("--csv <table>", "print one table as CSV").choices(["keys", "patterns"]).conflicts("json"))
    .addOption(new Option("--each", "print every key as a line of JSON, and no report").conflicts(["csv", "failOn"]))
    .action(async (source, options) => (await import("./keys.ts")).keys(source, options));
