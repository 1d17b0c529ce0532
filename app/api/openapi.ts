import { type ZodType, z } from "zod";
import { STATUS_OF_ERROR } from "#lib/model/errors.ts";
import manifest from "#package" with { type: "json" };
import { roleNeeded, type route } from "./handler.ts";

type Handler = ReturnType<typeof route>;
type JsonSchema = z.core.JSONSchema.JSONSchema;

export type RouteModule = Record<string, Handler>;

const JSON_TYPE = "application/json";

const errorSchema = z.object({
  error: z.object({ code: z.enum([...Object.keys(STATUS_OF_ERROR), "internal"]), message: z.string() }),
});

/** What a caller sends, before defaults and transforms. */
function jsonSchemaOf(schema: ZodType): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described;
}

function queryParametersOf(query: JsonSchema) {
  const parameters = (query.allOf ?? [query]).flatMap(({ properties = {}, required = [] }) =>
    Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
  );
  // Both sides of an intersection may have the same one.
  return [...new Map(parameters.map((parameter) => [parameter.name, parameter])).values()];
}

function requestBodyOf(body: ZodType | string) {
  if (typeof body === "string") return { required: true, content: { [body]: {} } };
  const schema = jsonSchemaOf(body);
  return { required: Boolean(schema.required), content: { [JSON_TYPE]: { schema } } };
}

function accessOf(method: string, options: Handler["options"]) {
  if (options.ownToken) return { description: `Needs ${options.ownToken}.` };
  if (options.public) return { description: "Needs no token.", security: [] };
  return { description: roleNeeded(method, options) === "admin" ? "Needs an admin." : "Needs a viewer or an admin." };
}

function operationOf(method: string, folder: string, { options }: Handler) {
  const { query, body = options.reads, gives = JSON_TYPE } = options;
  const words = folder.replace("/api", "").match(/[a-z]+/gi) ?? [];
  return {
    operationId:
      method.toLowerCase() + words.map((word) => word.replace(/^./, (first) => first.toUpperCase())).join(""),
    tags: words.slice(0, 1),
    ...accessOf(method, options),
    parameters: [
      ...folder
        .matchAll(/\[(\w+)\]/g)
        .map(([, name]) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      ...(query ? queryParametersOf(jsonSchemaOf(query)) : []),
    ],
    ...(body && { requestBody: requestBodyOf(body) }),
    responses: {
      200: { description: "Done.", content: { [gives]: {} } },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

/** An OpenAPI document, from the very schemas and roles that the routes enforce. */
export function describeApi(routes: { folder: string; handlers: RouteModule }[], origin: string) {
  // The catch-all only says 404, and single sign-on is redirects for a browser.
  const paths = routes
    .filter(({ folder }) => !/^\/api\/(\[\[|sso)/.test(folder))
    .map(({ folder, handlers }) => [
      folder.replace(/\[(\w+)\]/g, "{$1}"),
      Object.fromEntries(
        Object.entries(handlers)
          .filter(([name]) => /^[A-Z]+$/.test(name))
          .map(([method, handler]) => [method.toLowerCase(), operationOf(method, folder, handler)]),
      ),
    ]);
  return {
    openapi: "3.1.1",
    info: { title: "Poolglass", version: manifest.version, description: manifest.description },
    servers: [{ url: origin }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Error: { description: "Refused or failed.", content: { [JSON_TYPE]: { schema: jsonSchemaOf(errorSchema) } } },
      },
    },
  };
}
