import { route } from "#app/api/handler.ts";
import { destinationSchema, routingSchema } from "#lib/model/alert.ts";

export const GET = route({ role: "admin" }, ({ runtime }) => runtime.channels.list());

export const POST = route(
  {
    body: routingSchema.extend({ destination: destinationSchema }),
    audit: ({ body }) => `Added the ${body.destination.kind} channel ${body.name}.`,
  },
  ({ runtime, body: { destination, ...routing } }) => runtime.channels.add(routing, destination),
);
