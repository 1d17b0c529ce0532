import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import Sqlite from "better-sqlite3";
import { MINUTE } from "#lib/model/time.ts";
import { type Prisma, PrismaClient } from "./generated/client.ts";

export type Transaction = Prisma.TransactionClient;
export type Database = Awaited<ReturnType<typeof openDatabase>>;

const WAL_LIMIT_BYTES = 8 * 1024 ** 2;

/**
 * One per thread. All writes take one lock, shared by the threads: the adapter has a single connection, so an
 * unrelated write would join an open transaction, and waiting on SQLite's own lock would block the event loop.
 */
export async function openDatabase(file: string) {
  const prisma = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: `file:${file}` }) });
  // Under WAL this survives a crash of the process, without a disk flush on every second's write.
  await prisma.$queryRaw`PRAGMA synchronous = NORMAL`;
  await prisma.$queryRawUnsafe(`PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES}`);

  const exclusively = <T>(work: () => Promise<T>): Promise<T> => navigator.locks.request(file, async () => work());

  return {
    read: prisma as Omit<Transaction, "$executeRaw" | "$executeRawUnsafe">,

    write: <T>(work: (transaction: Transaction) => Promise<T>) =>
      exclusively(() => prisma.$transaction(work, { timeout: 5 * MINUTE })),

    /** Not through Prisma, which stops incremental_vacuum after its first page. */
    maintain: (pragma: string) =>
      exclusively(async () => {
        const sqlite = new Sqlite(file);
        try {
          sqlite.pragma(pragma);
        } finally {
          sqlite.close();
        }
      }),

    /** For the auth library, which issues its own queries. It gets no transactions, which would escape the lock. */
    forAuth: prisma.$extends({
      client: { $transaction: undefined },
      query: {
        $allOperations: ({ operation, args, query }) =>
          /^(find|count)/.test(operation) ? query(args) : exclusively(() => query(args)),
      },
    }),

    close: () => exclusively(() => prisma.$disconnect()),
  };
}
