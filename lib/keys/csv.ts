import { stringify } from "csv-stringify/browser/esm/sync";
import type { KeyReport } from "#lib/model/keys.ts";
import { isBig } from "./big.ts";
import { listedKeys } from "./report.ts";

export const CSV_TABLES = ["keys", "patterns"] as const;
export type CsvTable = (typeof CSV_TABLES)[number];

const keyRows = (report: KeyReport) =>
  listedKeys(report).map((key) => [
    key.db,
    key.key,
    key.type,
    key.encoding,
    key.length,
    key.bytes,
    key.expiresAtMs,
    String(isBig(key, report.limits)),
    key.keyBase64,
  ]);

const patternRows = ({ patterns }: KeyReport) =>
  patterns.map(({ pattern, keys, bytes, noTtlShare, isEstimate }) => [
    pattern,
    keys,
    bytes,
    noTtlShare,
    `${isEstimate}`,
  ]);

const TABLES = {
  keys: { rowsOf: keyRows, header: "db key type encoding length bytes expires_at_ms big key_base64" },
  patterns: { rowsOf: patternRows, header: "pattern keys bytes no_ttl_share no_ttl_share_is_estimate" },
};

/** Key names are anybody's text, so none may start a formula in a spreadsheet. */
export function reportToCsv(report: KeyReport, table: CsvTable): string {
  const { rowsOf, header } = TABLES[table];
  return stringify([header.split(" "), ...rowsOf(report)], { escape_formulas: true });
}
