import { found, UserError } from "#lib/model/errors.ts";
import type { Role, Team } from "#lib/model/team.ts";
import { DAY } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { createGrant, deleteGrant, listGrants } from "#lib/store/grants.ts";
import { changeMember, findUser, listMembers } from "#lib/store/users.ts";

const INVITATION_MS = 7 * DAY;

/** Who may come in, and as what. */
export const createTeam = (db: Database) => ({
  read: async (): Promise<Team> => ({
    members: await listMembers(db),
    invitations: await listGrants(db, "invitation"),
    tokens: await listGrants(db, "token"),
  }),

  async invite(username: string, role: Role) {
    if (await findUser(db, username)) throw new UserError("conflict", `There is already a user named ${username}.`);
    return createGrant(db, "invitation", username, role, Date.now() + INVITATION_MS);
  },
  withdraw: async (id: string) => found(await deleteGrant(db, "invitation", id), "invitation"),

  setRole: (id: string, role: Role) => changeMember(db, id, role),
  remove: (id: string) => changeMember(db, id, null),

  createToken: (name: string, role: Role, days?: number) =>
    createGrant(db, "token", name, role, days ? Date.now() + days * DAY : null),
  revokeToken: async (id: string) => found(await deleteGrant(db, "token", id), "token"),
});
