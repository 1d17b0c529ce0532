import type { Database } from "./database.ts";
import { newId } from "./ids.ts";

const PASSWORD_PROVIDER = "credential";

export async function findPasswordHash(db: Database, username: string): Promise<string | null> {
  const account = await db.read.account.findFirst({ where: { providerId: PASSWORD_PROVIDER, user: { username } } });
  return account?.password ?? null;
}

/** Creates the user if need be, and signs them out everywhere. */
export function savePasswordHash(db: Database, username: string, password: string): Promise<void> {
  const times = { createdAt: new Date(), updatedAt: new Date() };
  // The auth library requires an address; nothing is ever sent to it.
  const profile = { name: username, username, email: `${username}@poolglass.invalid`, emailVerified: false };
  return db.write(async ({ user, account, session }) => {
    const create = { id: newId(), ...profile, ...times };
    const { id: userId } = await user.upsert({ where: { username }, create, update: {} });
    await session.deleteMany({ where: { userId } });
    await account.deleteMany({ where: { userId, providerId: PASSWORD_PROVIDER } });
    await account.create({
      data: { id: newId(), userId, accountId: userId, providerId: PASSWORD_PROVIDER, password, ...times },
    });
  });
}
