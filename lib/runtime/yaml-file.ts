import { readFileSync } from "node:fs";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type { ZodType, z } from "zod";
import { UserError } from "#lib/model/errors.ts";

/** `${NAME}`, or `$${NAME}` to mean that text itself. */
const VARIABLE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

function readText(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new UserError("invalid_input", `Cannot read ${file} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** Where the value at fault starts. What is missing is blamed on whatever should hold it. */
function offsetOf(document: Document, issue: z.core.$ZodIssue): number {
  const nodes = issue.path.map((_, index) => document.getIn(issue.path.slice(0, index + 1), true));
  const holder = [document.contents, ...nodes].findLast(isNode);
  const stranger =
    issue.code === "unrecognized_keys" &&
    isMap(holder) &&
    holder.items.map(({ key }) => key).find((key) => isScalar(key) && key.value === issue.keys[0]);
  return (isNode(stranger) ? stranger : holder)?.range?.[0] ?? 0;
}

/** Fills in environment variables, then validates. An error names its line, and quotes no value: any may be secret. */
export function readYamlFile<T>(file: string, schema: ZodType<T>, environment: NodeJS.ProcessEnv): T {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(file), { lineCounter, prettyErrors: false, logLevel: "silent" });
  const mistake = (offset: number | undefined, message: string) =>
    new UserError("invalid_input", `${file}, line ${lineCounter.linePos(offset ?? 0).line}: ${message}`);

  const [malformed] = [...document.errors, ...document.warnings];
  // After a colon, the parser quotes the source.
  if (malformed) throw mistake(malformed.pos[0], malformed.message.replace(/: .*/s, ""));

  // On parsed values, so that nothing in a secret can be taken for YAML.
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) throw mistake(alias.range?.[0], "A value that starts with * needs quotes.");
    },
    Scalar(_, scalar) {
      if (typeof scalar.value !== "string") return;
      scalar.value = scalar.value.replace(VARIABLE, (whole, escaped, name) => {
        const value = escaped ? whole.slice(1) : environment[name];
        if (!value) throw mistake(scalar.range?.[0], `The environment variable ${name} is not set.`);
        return value;
      });
    },
  });

  const result = schema.safeParse(document.toJS() ?? {});
  if (result.success) return result.data;
  // A misspelt name is also a missing one, and the misspelling is the better clue.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  const name = issue.path.findLast((part) => typeof part === "string");
  throw mistake(offsetOf(document, issue), name ? `${name}: ${issue.message}` : issue.message);
}
