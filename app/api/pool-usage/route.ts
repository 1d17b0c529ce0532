import { readJson, route } from "#app/api/handler.ts";
import { validate } from "#lib/model/errors.ts";
import { poolReportSchema } from "#lib/model/pool-usage.ts";

/** It takes only a reporting token, which no other route knows, and reads no body before it has one. */
export const POST = route(
  { public: true, ownToken: "a reporting token", reads: poolReportSchema },
  async ({ runtime, request }) => {
    const serverId = await runtime.poolUsage.admit(request.headers);
    await runtime.poolUsage.record(serverId, validate(poolReportSchema, await readJson(request)));
  },
);
