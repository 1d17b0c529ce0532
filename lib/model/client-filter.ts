import * as z from "zod";
import { CLIENT_CLASSES } from "./client.ts";

const text = z.string().max(1000).nullish();
const seconds = z.array(z.number()).length(2).nullish();

/** Every part that is given must match. `search` is words, each to be found somewhere in the row. */
export const clientFilterSchema = z.strictObject({
  search: text,
  classes: z.array(z.enum(CLIENT_CLASSES)).nullish(),
  host: text,
  service: text,
  name: text,
  user: text,
  library: text,
  command: text,
  id: z.int().nullish(),
  /** host:port */
  address: text,
  /** Lowest and highest. */
  age: seconds,
  idle: seconds,
});

export type ClientFilter = z.infer<typeof clientFilterSchema>;
