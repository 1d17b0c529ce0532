import { type Command, InvalidArgumentError, Option } from "commander";
import { SEVERITIES, type Severity } from "#lib/model/finding.ts";

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export type ListenOptions = { port: number; host: string };

export const withListenOptions = (command: Command) =>
  command
    .addOption(
      new Option("-p, --port <port>", "port to listen on").env("PORT").default(3000).argParser(wholeNumber(1, 65_535)),
    )
    .option("-H, --host <host>", "address to listen on; 0.0.0.0 is every one", "127.0.0.1");

export type ReportOptions = { json?: boolean; failOn?: Severity };

export const withReportOptions = (command: Command) =>
  command
    .option("--json", "print one JSON document")
    .addOption(
      new Option("--fail-on <severity>", "exit with 1 on such a finding, or a worse one").choices(SEVERITIES.slice(1)),
    );
