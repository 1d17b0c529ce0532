import { createNotifier } from "#lib/alerts/notifier.ts";
import { stampPeerAddresses } from "#lib/auth/attempts.ts";
import { createAuth } from "#lib/auth/auth.ts";
import { loadSecrets } from "#lib/auth/secret.ts";
import { createTeam } from "#lib/auth/team.ts";
import { parseLocalTarget } from "#lib/redis/target.ts";
import { audit, readAudit } from "#lib/store/audit.ts";
import { openDatabase } from "#lib/store/database.ts";
import { migrate } from "#lib/store/migrate.ts";
import { readSettings } from "#lib/store/settings.ts";
import { createChanges } from "./changes.ts";
import { createClusters } from "./clusters.ts";
import { claim, databaseFileIn, MIGRATIONS_DIRECTORY } from "./data-directory.ts";
import { applyDeclaration, targetsOf } from "./declaration.ts";
import { declarationSchema } from "./declaration-schema.ts";
import type { Config } from "./environment.ts";
import { createHealth } from "./health.ts";
import { createHistory } from "./history.ts";
import { createIncidents } from "./incidents.ts";
import { createKeys } from "./keys.ts";
import { createKills } from "./kills.ts";
import { createLabels } from "./labels.ts";
import { log } from "./log.ts";
import { readMetrics } from "./metrics.ts";
import { createPoolStart } from "./pool-start.ts";
import { createPoolUsage } from "./pool-usage.ts";
import { createServers } from "./servers.ts";
import { createSettings } from "./settings.ts";
import { startThreads } from "./threads.ts";
import { startWatchdog } from "./watchdog.ts";
import { createWatches } from "./watches.ts";
import { readYamlFile } from "./yaml-file.ts";

export type Runtime = Awaited<ReturnType<typeof createRuntime>>;

/** Opens the data directory and starts recording. `localUrl` is where it is served, for want of a public address. */
export async function createRuntime(config: Config, localUrl: string) {
  const declared = config.servers.map((url) => parseLocalTarget(url));
  const declaration = config.file && readYamlFile(config.file, declarationSchema, process.env);
  if (declaration) declared.push(...targetsOf(declaration));
  const lock = claim(config.dataDirectory);
  const databaseFile = databaseFileIn(config.dataDirectory);
  migrate(databaseFile, MIGRATIONS_DIRECTORY);

  const db = await openDatabase(databaseFile);
  const threads = startThreads(databaseFile, await readSettings(db));
  const secrets = loadSecrets(config.dataDirectory, config.secret);
  const servers = createServers(db, secrets, threads);
  const labels = await createLabels(db, threads);
  await servers.watchAll(declared);
  const baseUrl = config.publicUrl ?? localUrl;
  const channels = await createNotifier(db, secrets, log);
  const history = createHistory(db, threads);
  const keys = createKeys(db, threads);
  const clusters = createClusters(db, threads, servers, keys);
  const watches = createWatches(db, threads);
  if (declaration) await applyDeclaration({ db, servers, watches, channels }, declaration);
  await channels.resume();
  const watchdog = await startWatchdog({ db, threads, servers, notifier: channels, baseUrl });
  stampPeerAddresses();

  return {
    publicUrl: config.publicUrl,
    auth: await createAuth(db, secrets, config),
    baseUrl,
    log,
    team: createTeam(db),
    audit: { add: audit.bind(null, db), read: readAudit.bind(null, db) },
    channels,
    servers,
    labels,
    kills: createKills(db, servers, threads),
    history,
    poolStart: createPoolStart(db, threads, history),
    poolUsage: createPoolUsage(db, history, servers, clusters),
    health: createHealth(db, servers, threads),
    changes: createChanges(db, history),
    incidents: createIncidents(db, secrets, threads),
    keys,
    watches,
    metrics: () => readMetrics(db, servers, threads),
    clusters,
    settings: createSettings(db, threads),

    async stop(): Promise<void> {
      await keys.stop();
      await watchdog.stop();
      await servers.stop();
      channels.stop();
      await threads.collector.stop();
      await threads.writer.close();
      await db.close();
      lock.close();
    },
  };
}
