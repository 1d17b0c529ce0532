import { getStreamAsBuffer, MaxBufferError } from "get-stream";
import type { ZodType } from "zod";
import { isUserError, STATUS_OF_ERROR, UserError, validate } from "#lib/model/errors.ts";
import { formatBytes } from "#lib/model/format.ts";
import type { Actor, Role } from "#lib/model/team.ts";
import { parseRef } from "#lib/model/topology.ts";
import { type Runtime, runtime } from "#lib/runtime/handle.ts";

const MAX_BODY_BYTES = 1024 ** 2;
const NOT_CACHED = { "cache-control": "no-store" };

/** What a route asks of its caller. The OpenAPI document is made from these. */
type Terms<Query = unknown, Body = unknown> = {
  /** Without this, only a signed-in user or a token gets an answer. */
  public?: true;
  /** By default a viewer may read, and only an admin may change anything. */
  role?: Role;
  query?: ZodType<Query>;
  body?: ZodType<Body>;
  /** For a route that reads its own body: the schema, or the media type. */
  reads?: ZodType | string;
  /** For a public route that checks a token of its own: what that is called. */
  ownToken?: string;
  /** The answer's media type, where that is not JSON. */
  gives?: string;
};

type Options<Query, Body> = Terms<Query, Body> & {
  /** The audit log's line for a change. By default it is the method and path; null or "" leaves it out. */
  audit?: ((call: Call<Query, Body>, result: { name?: string }) => string) | null;
};

type Call<Query, Body> = {
  runtime: Runtime;
  request: Request;
  actor: Actor;
  /** A segment of the route's path, by its name in brackets. */
  param(name: string): string;
  query: Query;
  body: Body;
};

export async function readText(request: Request, maxBuffer: number): Promise<string> {
  const tooLarge = new UserError("too_large", `The request is over ${formatBytes(maxBuffer)}.`);
  if (Number(request.headers.get("content-length")) > maxBuffer) throw tooLarge;
  if (!request.body) return "";
  const bytes = await getStreamAsBuffer(request.body, { maxBuffer }).catch((error) => {
    throw error instanceof MaxBufferError ? tooLarge : error;
  });
  return new TextDecoder().decode(bytes);
}

export async function readJson(request: Request): Promise<unknown> {
  const text = await readText(request, MAX_BODY_BYTES);
  try {
    return JSON.parse(text || "{}");
  } catch {
    // The parser's own message would quote the body, which may hold a password.
    throw new UserError("invalid_input", "The request's body is not valid JSON.");
  }
}

export function respond(value: unknown, init: { status?: number; headers?: Headers } = {}): Response {
  const response = Response.json(value, init);
  response.headers.set("cache-control", NOT_CACHED["cache-control"]);
  return response;
}

export const respondWithText = (text: string, type: string) =>
  new Response(text, { headers: { ...NOT_CACHED, "content-type": type } });

/** For JSON that is already text, and too large to be worth parsing and printing again. */
export const respondWithJsonText = (text: string) => respondWithText(text, "application/json");

function respondWithError(error: unknown, { method }: Request): Response {
  if (isUserError(error)) {
    return respond({ error: { code: error.code, message: error.message } }, { status: STATUS_OF_ERROR[error.code] });
  }
  // Not the path, which may hold a share link's token.
  runtime().log.error({ err: error, method }, "A request failed.");
  return respond({ error: { code: "internal", message: "Poolglass failed. Its log has the cause." } }, { status: 500 });
}

/** The address to put in links. Behind a proxy that has no public address set, only a browser's Origin has it whole. */
export const originOf = ({ headers, url }: Request) =>
  runtime().publicUrl ??
  URL.parse(headers.get("origin") ?? "")?.origin ??
  `${new URL(url).protocol}//${headers.get("host")}`;

const ANYONE: Actor = { name: "anyone", role: "viewer" };

const isRead = ({ method }: { method: string }) => method === "GET" || method === "HEAD";

export const roleNeeded = (method: string, terms: Terms): Role =>
  terms.role ?? (terms.public || isRead({ method }) ? "viewer" : "admin");

async function authorise(request: Request, options: Terms): Promise<Actor> {
  const { auth } = runtime();
  const actor = options.public ? ANYONE : await auth.actorOf(request.headers);
  if (!actor) throw new UserError("unauthorized", "Sign in, or send an API token.");
  const needed = roleNeeded(request.method, options);
  if (needed === "admin" && actor.role !== "admin") throw new UserError("forbidden", "Only an admin may do that.");
  if (!isRead(request) && auth.isCrossSite(request.headers)) {
    throw new UserError("forbidden", "A page on another site may not change anything here.");
  }
  return actor;
}

async function logChange<Query, Body>(
  { audit }: Options<Query, Body>,
  call: Call<Query, Body>,
  result: unknown,
): Promise<void> {
  const { request, actor } = call;
  if (audit === null || isRead(request) || actor === ANYONE) return;
  const { pathname } = new URL(request.url);
  const [action = "", id] = pathname.split("/").slice(2);
  const detail = audit?.(call, result ?? {}) ?? `${request.method} ${pathname}`;
  if (!detail) return;
  const entry = {
    actor: actor.name,
    action,
    detail,
    serverId: (action === "servers" && id && parseRef(id).serverId) || null,
  };
  call.runtime.log.info(entry, "A change was made.");
  await call.runtime.audit.add(entry);
}

/** Every route is made by this: authorise, validate, call, audit, respond. `answer` returns JSON, a Response, or nothing. */
export function route<Query = undefined, Body = undefined>(
  options: Options<Query, Body>,
  answer: (call: Call<Query, Body>) => unknown,
) {
  async function handle(request: Request, context: { params: Promise<unknown> }): Promise<Response> {
    try {
      const actor = await authorise(request, options);
      const params = (await context.params) as Record<string, string>;
      const search = Object.fromEntries(new URL(request.url).searchParams);
      const call: Call<Query, Body> = {
        runtime: runtime(),
        request,
        actor,
        param: (name) => params[name] ?? "",
        query: (options.query && validate(options.query, search)) as Query,
        body: (options.body && validate(options.body, await readJson(request))) as Body,
      };
      const result = await answer(call);
      await logChange(options, call, result);
      return result instanceof Response ? result : respond(result ?? {});
    } catch (error) {
      return respondWithError(error, request);
    }
  }
  return Object.assign(handle, { options: options as Terms });
}
