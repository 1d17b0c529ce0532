import { type Command, Option } from "commander";
import { FIELD_WORDING } from "#lib/pool/field-wording.ts";

/** maxWaitMs is --max-wait-ms. */
export const flagOf = (name: string) =>
  name === "blockWhenExhausted" ? "--no-block" : `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

/** One option for each field of the pool lab, whose rules check the values. */
export function withPoolOptions(command: Command): Command {
  for (const [name, { label, hint, options }] of Object.entries(FIELD_WORDING)) {
    const choices = options && `(${Object.keys(options).join(", ")})`;
    const description = [label && `${label}:`, hint, choices].filter(Boolean).join(" ");
    const option =
      name === "blockWhenExhausted"
        ? new Option(flagOf(name), "A request fails at once when every connection is in use.")
        : new Option(`${flagOf(name)} <value>`, description);
    command.addOption(option.makeOptionMandatory(name === "qps" || name === "holdMs"));
  }
  return command;
}
