import * as z from "zod";
import { database, keyName, watchRule } from "#lib/keys/schemas.ts";
import { destinationSchema, routingSchema } from "#lib/model/alert.ts";
import { isUserError } from "#lib/model/errors.ts";
import { WATCH_LIMITS } from "#lib/model/key-watch.ts";
import { serverAddressOf } from "#lib/model/server.ts";
import { declaredSchema } from "#lib/model/server-options.ts";
import { thresholdsSchema } from "#lib/model/thresholds.ts";
import { parseLocalTarget } from "#lib/redis/target.ts";

const { name, leastSeverity } = routingSchema.shape;

/** A list in which no two entries have the same `field`. */
const distinct =
  <T>(field: string, identityOf: (entry: T) => string) =>
  (entries: T[], context: z.RefinementCtx) => {
    const index = entries.map(identityOf).findIndex((identity, at, all) => all.indexOf(identity) < at);
    if (index >= 0) context.addIssue({ code: "custom", path: [index, field], message: "is given twice" });
  };

const target = z.string().transform((url, context) => {
  try {
    return parseLocalTarget(url);
  } catch (error) {
    if (!isUserError(error)) throw error;
    context.addIssue(error.message);
    return z.NEVER;
  }
});

const watch = z
  .strictObject({ key: keyName.optional(), pattern: keyName.optional(), db: database.default(0), ...watchRule.shape })
  .refine(({ key, pattern }) => (key === undefined) !== (pattern === undefined), "give either key or pattern")
  .transform(({ key, pattern, ...rest }) => ({
    ...rest,
    key: key ?? pattern ?? "",
    isPattern: pattern !== undefined,
    usesPfcount: false,
  }));

const server = z.strictObject({
  name,
  url: target,
  /** Apart from the URL, where a % in it would have to be escaped. */
  password: z.string().min(1).optional(),
  allowKill: z.boolean().default(false),
  thresholds: thresholdsSchema.partial().default({}),
  declared: declaredSchema.default({}),
  watches: z.array(watch).max(WATCH_LIMITS.watchesPerServer).default([]),
});

const routing = { name, leastSeverity, servers: z.array(name).min(1).optional() };
const [slack, webhook, alertmanager, email] = destinationSchema.options;

/** Poolglass makes one for a webhook that is added in the dashboard, but here there is nobody to show it to. */
const NOT_A_SECRET = "must be whsec_ and then the output of `openssl rand -base64 32`";
const signingSecret = z
  .string(NOT_A_SECRET)
  .regex(/^whsec_([A-Za-z\d+/]{4}){8,}([A-Za-z\d+/]{2}[A-Za-z\d+/=]=)?$/, NOT_A_SECRET);

const channel = z.discriminatedUnion("kind", [
  slack.extend(routing).strict(),
  webhook.extend({ ...routing, signingSecret }).strict(),
  alertmanager.extend(routing).strict(),
  email.extend(routing).strict(),
]);

/** The YAML file of servers, watches and channels. */
export const declarationSchema = z
  .strictObject({
    servers: z
      .array(server)
      .superRefine(distinct("name", ({ name }) => name))
      .superRefine(distinct("url", ({ url }) => serverAddressOf(url)))
      .default([]),
    channels: z
      .array(channel)
      .superRefine(distinct("name", ({ name }) => name))
      .default([]),
  })
  .superRefine(({ servers, channels }, context) => {
    const known = new Set(servers.map(({ name }) => name));
    for (const [index, { servers: wanted = [] }] of channels.entries()) {
      const at = wanted.findIndex((name) => !known.has(name));
      const path = ["channels", index, "servers", at];
      if (at >= 0) context.addIssue({ code: "custom", path, message: "no server in this file has that name" });
    }
  });

export type Declaration = z.infer<typeof declarationSchema>;
