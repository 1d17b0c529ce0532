import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, expect, test } from "vitest";
import { ROOT, startProduct } from "#tests/support/product.ts";

const product = await startProduct();
afterAll(() => product.stop());

const document = await product.api("/api/openapi.json");
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
);

test("the document is valid OpenAPI, and has every route that a script can use", async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const folders = globSync("**/route.ts", { cwd: join(ROOT, "app") }).map((file) => `/${dirname(file)}`);
  expect(
    Object.keys(document.paths)
      .map((path) => path.replace(/\{(\w+)\}/g, "[$1]"))
      .sort(),
  ).toEqual(folders.filter((folder) => !/sso|unknown/.test(folder)).sort());
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
});

test("it has the limits and defaults of the routes' schemas", () => {
  const { paths } = document;
  expect(paths["/api/servers/{id}/keys/watches"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["key", "threshold"],
    properties: { measure: { enum: ["length", "bytes"], default: "length" }, threshold: { minimum: 0 } },
  });
  const { parameters } = paths["/api/servers/{id}/keys/history"].get;
  expect(parameters.map(({ name }) => name).sort()).toEqual(["db", "from", "id", "key", "last", "node", "to"]);
});

test("each route demands the role and the fields that the document says", async () => {
  const { secret } = await product.api("/api/team/tokens", { body: { name: "reader", role: "viewer" } });
  for (const { method, path, description, security, requestBody, parameters } of operations) {
    if (security || /pool-usage$|sign-out$/.test(path)) continue;
    const address = path.replace(/\{\w+\}/g, "x");
    const asViewer = await product.request(address, { method, headers: { authorization: `Bearer ${secret}` } });
    expect(asViewer.status === 403, `${method} ${path}`).toBe(description === "Needs an admin.");

    const required =
      parameters.find((each) => each.in === "query" && each.required)?.name ??
      requestBody?.content["application/json"]?.schema.required?.[0];
    if (!required) continue;
    const { error } = await (await product.request(address, { method })).json();
    expect(error.message, `${method} ${path}`).toContain(`${required}:`);
  }
});
