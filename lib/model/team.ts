import * as z from "zod";

const ROLES = ["viewer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const roleSchema = z.enum(ROLES);

export const usernameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_.@-]{1,63}$/, "needs 2 to 64 letters, digits, dots, dashes or underscores");

/** Who is asking. `name` is how the audit log and notes know them. Only those with a password have a `username`. */
export type Actor = { name: string; role: Role; username?: string };

export type Member = { id: string; name: string; role: Role; isSso: boolean };

/** An invitation or an API token. Its secret is shown once, and only a hash is kept. */
export type Grant = { id: string; name: string; role: Role; createdAt: number; expiresAt: number | null };

export type Team = { members: Member[]; invitations: Grant[]; tokens: Grant[] };

export type AuditEntry = {
  id: number;
  at: number;
  actor: string;
  action: string;
  serverId: string | null;
  detail: string;
};
