import { styleText } from "node:util";
import { type Check, type Finding, type Severity, severityRank } from "#lib/model/finding.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { ReportOptions } from "./options.ts";

const STYLES = { critical: "red", warning: "yellow", info: "blue", fine: "green", unknown: "dim" } as const;

/** Sentences hold names from the server or a paste, which must not drive the terminal. */
export const tagged = (tag: string, style: keyof typeof STYLES, text: string) =>
  `${styleText(STYLES[style], tag.padEnd(9))} ${escapeControls(text)}`;

const indented = (text: string) => `${" ".repeat(10)}${escapeControls(text)}`;

export function findingText({ severity, summary, evidence, fix }: Finding): string {
  const facts = evidence.map(({ label, value }) => `${label}: ${value}`).join(" · ");
  return [tagged(severity, severity, summary), facts && styleText("dim", indented(facts)), indented(`Fix: ${fix}`)]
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
