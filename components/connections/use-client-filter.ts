import { parseAsArrayOf, parseAsInteger, parseAsString, parseAsStringLiteral, throttle, useQueryStates } from "nuqs";
import { GROUP_FIELDS } from "#lib/connections/groups.ts";
import { CLIENT_CLASSES } from "#lib/model/client.ts";

const FILTER = {
  search: parseAsString,
  classes: parseAsArrayOf(parseAsStringLiteral(CLIENT_CLASSES)),
  host: parseAsString,
  service: parseAsString,
  name: parseAsString,
  user: parseAsString,
  library: parseAsString,
  command: parseAsString,
  age: parseAsArrayOf(parseAsInteger),
  idle: parseAsArrayOf(parseAsInteger),
};

const LAYOUT = { group: parseAsStringLiteral(GROUP_FIELDS), sort: parseAsString };

export const useClientFilter = () => useQueryStates(FILTER, { limitUrlUpdates: throttle(200) });

export const useTableLayout = () => useQueryStates(LAYOUT);
