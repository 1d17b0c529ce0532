import { type Command, InvalidArgumentError, Option } from "commander";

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
