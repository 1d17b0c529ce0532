import Sqlite from "better-sqlite3";
import { DAY, floorTo, HOUR, MINUTE, SECOND } from "#lib/model/time.ts";

const DAYS_KEPT = { samples: 7, rollups: 90 };

/**
 * Stretches what a stopped product recorded into the past, as far as retention keeps it. Each node gets copies of the
 * first node's rows, written in time order as the collector would, so that one node's rows lie scattered in the file.
 */
export function stretchHistory(file, days) {
  const sqlite = new Sqlite(file);
  sqlite.exec("PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000000");
  const until = floorTo(sqlite.prepare("SELECT min(at) FROM SampleBlock").pluck().get(), HOUR);

  function repeat(table, { everyMs, lasts, where = "1", nodes = "1", ...changed }) {
    const names = sqlite.pragma(`table_info(${table})`).flatMap(({ name }) => (name === "id" ? [] : name));
    const values = names.map((name) => ({ nodeId: "Node.id", at: "time", ...changed })[name] ?? `model.${name}`);
    // An hour short, so that retention has nothing to delete while requests are timed.
    const from = until - Math.min(days, DAYS_KEPT[lasts]) * DAY + 2 * HOUR;
    const { changes } = sqlite
      .prepare(`
        WITH RECURSIVE times(time) AS (SELECT ${from} UNION ALL SELECT time + ${everyMs} FROM times WHERE time + ${everyMs} < ${until}),
        model AS MATERIALIZED (SELECT * FROM ${table} WHERE nodeId = 1 AND ${where} ORDER BY at DESC LIMIT 1)
        INSERT INTO ${table} (${names}) SELECT ${values} FROM times CROSS JOIN Node CROSS JOIN model WHERE ${nodes}`)
      .run();
    if (changes === 0) throw new Error(`Nothing was recorded in ${table}.`);
  }

  repeat("SampleBlock", { everyMs: MINUTE, lasts: "samples" });
  for (const seconds of [60, 600, 3600])
    repeat("Rollup", { everyMs: seconds * SECOND, lasts: "rollups", where: `seconds = ${seconds}` });
  repeat("ClientList", { everyMs: HOUR, lasts: "rollups", kept: 1 });

  // The first node has been in trouble all the time.
  const troubled = { nodes: "Node.id = 1" };
  repeat("ChurnWindow", { ...troubled, everyMs: 5 * SECOND, lasts: "samples", json: "json_set(json, '$.at', time)" });
  repeat("SlowCommand", {
    ...troubled,
    everyMs: SECOND,
    lasts: "samples",
    microseconds: "10000 + abs(random() % 90000)",
  });
  repeat("Event", { ...troubled, everyMs: HOUR, lasts: "rollups" });
  repeat("FindingSpan", {
    ...troubled,
    everyMs: 10 * MINUTE,
    lasts: "rollups",
    lastSeen: `time + ${MINUTE}`,
    json: `json_set(json, '$.firstSeen', time, '$.lastSeen', time + ${MINUTE})`,
  });
  sqlite.exec("PRAGMA journal_mode = WAL");
  sqlite.close();
  return until;
}
