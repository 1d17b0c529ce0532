import type { Command } from "commander";

export type ConnectionFlags = Partial<Record<"cacert" | "cert" | "key" | "sni" | "passwordFile" | "map", string>>;

export const withConnectionOptions = (command: Command) =>
  command
    .option("--cacert <file>", "trust this CA certificate")
    .option("--cert <file>", "present this client certificate")
    .option("--key <file>", "the client certificate's key")
    .option("--sni <name>", "the name to ask for, and to expect in the server's certificate")
    .option("--password-file <file>", "read the password from a file")
    .option("--map <announced=reachable,...>", "where to reach the addresses that a cluster or Sentinel announces");
