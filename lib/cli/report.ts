import { styleText } from "node:util";
import { snippetFor } from "#lib/findings/snippet.ts";
import { type Check, type Finding, type Severity, severityRank } from "#lib/model/finding.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { ReportOptions } from "./options.ts";

const STYLES = { critical: "red", warning: "yellow", info: "blue", fine: "green", unknown: "dim" } as const;

const INDENT = " ".repeat(10);
const NARROWEST = 40;

/** A terminal would break a long line in mid-word, and start the rest under the tags. A pipe gets it whole. */
function wrapped(text: string): string {
  const width = (process.stdout.columns ?? 0) - INDENT.length;
  if (width < NARROWEST) return text;
  return text.replace(new RegExp(`(?!.{0,${width}}$)(.{1,${width}}) `, "gy"), `$1\n${INDENT}`);
}

/** Sentences hold names from the server or a paste, which must not drive the terminal. */
export const tagged = (tag: string, style: keyof typeof STYLES, text: string) =>
  `${styleText(STYLES[style], tag.padEnd(9))} ${wrapped(escapeControls(text))}`;

const indented = (text: string) => INDENT + wrapped(escapeControls(text));

/** Never wrapped, so that it can be copied. */
const codeText = (caption: string, code: string) =>
  [styleText("dim", indented(`${caption}:`)), ...code.split("\n").map((line) => `${INDENT}  ${line}`)].join("\n");

export function findingText(finding: Finding): string {
  const { severity, summary, evidence, fix } = finding;
  const facts = evidence.map(({ label, value }) => `${label}: ${value}`).join(" · ");
  const snippet = snippetFor(finding);
  return [
    tagged(severity, severity, summary),
    facts && styleText("dim", indented(facts)),
    styleText("bold", indented(`Fix: ${fix}`)),
    snippet && codeText(snippet.title, snippet.text),
  ]
    .filter(Boolean)
    .join("\n");
}

export const checksText = (checks: Check[]) =>
  checks.map(({ outcome, summary }) => tagged(outcome, outcome, summary)).join("\n");

export const paragraphs = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join("\n\n");

const reaches = (findings: Finding[], failOn: Severity) =>
  findings.some(({ severity }) => severityRank(severity) >= severityRank(failOn));

/** Prints a command's result, for people or as JSON, and sets the exit status. */
export function report(result: { findings: Finding[] }, text: () => string, { json, failOn }: ReportOptions): void {
  console.log(json ? JSON.stringify(result) : text());
  if (failOn && reaches(result.findings, failOn)) process.exitCode = 1;
}
