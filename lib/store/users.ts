import { found, UserError } from "#lib/model/errors.ts";
import type { Member, Role } from "#lib/model/team.ts";
import type { Database, Transaction } from "./database.ts";
import { newId } from "./ids.ts";

const PASSWORD = "credential";
const SSO = "oidc";

const stamped = () => ({ id: newId(), createdAt: new Date(), updatedAt: new Date() });

/** The auth library requires an address. Nothing is ever sent to it. */
const newUser = (name: string, role: Role) => ({
  ...stamped(),
  name,
  role,
  email: `${newId()}@poolglass.invalid`,
  emailVerified: false,
});

/** Only users with a password have a user name. */
export const findUser = (db: Database, username: string) => db.read.user.findUnique({ where: { username } });

export async function findPasswordHash(db: Database, username: string): Promise<string | null> {
  const account = await db.read.account.findFirst({ where: { providerId: PASSWORD, user: { username } } });
  return account?.password ?? null;
}

async function setPassword({ account, session }: Transaction, userId: string, password: string): Promise<void> {
  await session.deleteMany({ where: { userId } });
  await account.deleteMany({ where: { userId, providerId: PASSWORD } });
  await account.create({ data: { ...stamped(), userId, accountId: userId, providerId: PASSWORD, password } });
}

/** Signs the user out everywhere. With `role`, it also creates them or gives them that role. */
export function savePasswordHash(db: Database, username: string, hash: string, role?: Role): Promise<void> {
  return db.write(async (transaction) => {
    const create = { ...newUser(username, role ?? "viewer"), username };
    const { id } = await transaction.user.upsert({ where: { username }, create, update: { role } });
    await setPassword(transaction, id, hash);
  });
}

/** Uses an invitation up. It makes a new user, and never takes over one that has come since. */
export function acceptInvitation(db: Database, invitationId: string, hash: string): Promise<void> {
  return db.write(async (transaction) => {
    const { grant, user } = transaction;
    const { name, role } = found(await grant.findUnique({ where: { id: invitationId } }), "invitation");
    if (await user.findUnique({ where: { username: name } }))
      throw new UserError("conflict", `There is already a user named ${name}.`);
    await grant.deleteMany({ where: { kind: "invitation", name } });
    const { id } = await user.create({ data: { ...newUser(name, role as Role), username: name } });
    await setPassword(transaction, id, hash);
  });
}

/** Returns their id. They are known by the provider's subject, never by a name that another user could have. */
export function saveSsoUser(db: Database, subject: string, name: string, role: Role): Promise<string> {
  return db.write(async ({ user, account }) => {
    const known = await account.findFirst({ where: { providerId: SSO, accountId: subject } });
    if (known) return (await user.update({ where: { id: known.userId }, data: { name, role } })).id;
    const accounts = { create: { ...stamped(), providerId: SSO, accountId: subject } };
    return (await user.create({ data: { ...newUser(name, role), accounts } })).id;
  });
}

export const hasUsers = async (db: Database) => (await db.read.user.count()) > 0;

export async function listMembers(db: Database): Promise<Member[]> {
  const users = await db.read.user.findMany({ orderBy: { name: "asc" } });
  return users.map(({ id, name, role, username }) => ({ id, name, role: role as Role, isSso: username === null }));
}

/** A null role removes them. Returns their name. */
export function changeMember(db: Database, id: string, role: Role | null): Promise<string> {
  return db.write(async ({ user }) => {
    const { name, role: before } = found(await user.findUnique({ where: { id } }), "user");
    await (role ? user.update({ where: { id }, data: { role } }) : user.delete({ where: { id } }));
    if (before === "admin" && (await user.count({ where: { role: "admin" } })) === 0) {
      throw new UserError("conflict", "That would leave no admin. Make someone else an admin first.");
    }
    return name;
  });
}
