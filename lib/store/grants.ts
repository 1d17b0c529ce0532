import type { Grant, Role } from "#lib/model/team.ts";
import type { Database } from "./database.ts";
import { hashOf, newId, newSecret } from "./ids.ts";

type Kind = "invitation" | "token";

const SHOWN = { id: true, name: true, role: true, createdAt: true, expiresAt: true } as const;
const current = (kind: Kind) => ({ kind, OR: [{ expiresAt: null }, { expiresAt: { gt: Date.now() } }] });

export async function createGrant(db: Database, kind: Kind, name: string, role: Role, expiresAt: number | null) {
  const secret = `${kind === "token" ? "pg_" : ""}${newSecret()}`;
  const data = { id: newId(), kind, name, role, secretHash: hashOf(secret), createdAt: Date.now(), expiresAt };
  return { ...((await db.write(({ grant }) => grant.create({ data, select: SHOWN }))) as Grant), secret };
}

export const findGrant = (db: Database, kind: Kind, secret: string) =>
  db.read.grant.findFirst({
    where: { ...current(kind), secretHash: hashOf(secret) },
    select: SHOWN,
  }) as Promise<Grant | null>;

export const listGrants = (db: Database, kind: Kind) =>
  db.read.grant.findMany({ where: current(kind), select: SHOWN, orderBy: { createdAt: "asc" } }) as Promise<Grant[]>;

/** Null where there was none. */
export const deleteGrant = (db: Database, kind: Kind, id: string) =>
  db.write(
    async ({ grant }) =>
      (await grant.findFirst({ where: { id, kind } })) && grant.delete({ where: { id }, select: SHOWN }),
  );
