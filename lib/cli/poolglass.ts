#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { isUserError } from "#lib/model/errors.ts";
import manifest from "#package" with { type: "json" };
import { withConnectionOptions } from "./connection-options.ts";
import { addKeysCommand } from "./keys-command.ts";
import { wholeNumber, withListenOptions, withReportOptions } from "./options.ts";

import { withPoolOptions } from "./pool-options.ts";

/** An argument that is echoed in an error may be a URL. */
const withoutPasswords = (text: string) => text.replace(/:\/\/\S*@/g, "://…@").replace(/(password=)[^&\s]+/gi, "$1…");

// Each command's code is imported only when it runs, so that the others start quickly.
const program = new Command("poolglass")
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(withoutPasswords(text)) });

withListenOptions(program.command("serve"))
  .description("run the dashboard")
  .argument("[redis-url...]", "servers to watch; more can be added in the dashboard")
  .option("--config <file>", "a YAML file of servers, watches and alert channels")
  .action(async (urls, options) => (await import("./serve.ts")).serve(urls, options));

withListenOptions(program.command("demo"))
  .description("run the dashboard on a throw-away Redis with misbehaving clients")
  .action(async (options) => (await import("./demo.ts")).demo(options));

withReportOptions(withConnectionOptions(program.command("check")))
  .description("watch a server for a few seconds, and say what is wrong and who is to blame")
  .argument("<redis-url>", "a redis:// or rediss:// URL, or host:port")
  .option("--seconds <seconds>", "how long to watch", wholeNumber(1, 600), 10)
  .action(async (url, options) => (await import("./check.ts")).check(url, options));

withReportOptions(program.command("diagnose"))
  .description("judge saved CLIENT LIST or INFO output, or a pool's configuration")
  .argument("<file>", "a text file, or - for standard input")
  .action(async (file, options) => (await import("./diagnose.ts")).diagnoseFile(file, options));
addKeysCommand(program);

withReportOptions(withPoolOptions(program.command("pool")))
  .description("size a client's connection pool, and predict what its settings do")
  .action(async (options) => (await import("./pool.ts")).pool(options));

program
  .command("reset-password")
  .description("give a user of the dashboard a new password, and print it")
  .argument("[user]", "the user's name", "admin")
  .action(async (user) => (await import("./reset-password.ts")).resetPassword(user));

program
  .command("backup")
  .description("copy the database, without its encryption key; safe while the dashboard runs")
  .argument("<file>", "a file that does not exist yet")
  .action(async (file) => (await import("./backup.ts")).backup(file));

program
  .command("restore")
  .description("put a backup into a data directory that has no database")
  .argument("<file>", "a file written by backup")
  .action(async (file) => (await import("./backup.ts")).restore(file));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  console.error(isUserError(error) ? withoutPasswords(error.message) : error);
  process.exit(2);
}
