import { createReadStream } from "node:fs";
import { getStreamAsBuffer, MaxBufferError } from "get-stream";
import { describePaste, diagnose, MAX_PASTE_BYTES, pasteTooLarge } from "#lib/findings/diagnose.ts";
import { UserError } from "#lib/model/errors.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { ReportOptions } from "./options.ts";
import { checksText, findingText, paragraphs, report } from "./report.ts";

const SHOWN_SKIPPED = 5;

async function readPaste(file: string): Promise<string> {
  const stream = file === "-" ? process.stdin : createReadStream(file);
  const bytes = await getStreamAsBuffer(stream, { maxBuffer: MAX_PASTE_BYTES }).catch((error) => {
    throw error instanceof MaxBufferError
      ? pasteTooLarge()
      : new UserError("invalid_input", escapeControls(`Cannot read ${file}: ${error.message}.`));
  });
  return new TextDecoder().decode(bytes);
}

export async function diagnoseFile(file: string, options: ReportOptions): Promise<void> {
  const diagnosis = diagnose(await readPaste(file));
  const findings = () => diagnosis.findings.map(findingText);
  const about = [describePaste(diagnosis), ...diagnosis.notes].map(escapeControls).join("\n");
  if (diagnosis.kind === "pool-config") {
    const unresolved = diagnosis.unresolved.map(({ reason }) => escapeControls(reason)).join("\n");
    return report(diagnosis, () => paragraphs(about, unresolved, ...findings()), options);
  }
  const { list: _rows, ...result } = diagnosis;
  const skipped = result.skipped
    .slice(0, SHOWN_SKIPPED)
    .map(({ number, text }) => `  line ${number}: ${escapeControls(text.slice(0, 100))}`);
  report(result, () => paragraphs([about, ...skipped].join("\n"), ...findings(), checksText(result.checks)), options);
}
