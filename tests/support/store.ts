import { join } from "node:path";
import { openDatabase } from "#lib/store/database.ts";
import { migrate } from "#lib/store/migrate.ts";
import { saveServer } from "#lib/store/servers.ts";
import { ROOT, temporaryDirectory } from "./product.ts";

export const MIGRATIONS = join(ROOT, "prisma/migrations");

/** A migrated database in a real file, with one server. */
export async function openTestStore() {
  const directory = temporaryDirectory();
  const file = join(directory.path, "poolglass.db");
  migrate(file, MIGRATIONS);
  const db = await openDatabase(file);
  const server = await saveServer(db, { host: "127.0.0.1", port: 1, tls: false });
  const close = () => db.close().then(directory.remove);
  return { db, file, serverId: server.id, nodeId: server.nodes[0].id, [Symbol.asyncDispose]: close };
}
