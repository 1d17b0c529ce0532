/** A time that carried its own unit. A bare number takes the unit of the option it is given to. */
type Timed = { ms: number };

/** Null is Python's None. A string is a word that only an option can give meaning to. */
export type Value = number | boolean | null | Timed | string;

/** Thrown for a value that the text does not settle. Its message never quotes a string, which may be a password. */
export class Unresolved extends Error {}

/** One `name = value` of a config, in any syntax. */
export type Entry = {
  /** What it sits in, outermost first, and last its own name. */
  path: string[];
  /** Entries with the same owner set up the same object. */
  owner: string;
  /** Reading is put off, since most entries are no pool setting. */
  read: () => Value;
};

/** A text as entries. `words` is the text without its comments; `problems` are parts that could not be parsed. */
export type Source = { entries: Entry[]; words: string; isCode: boolean; problems: string[] };

/** What the text gives the last entry whose path ends in `name`, where it settles that. */
export function valueNamed({ entries }: Source, name: string): Value | undefined {
  try {
    return entries.findLast(({ path }) => normalise(path.join("")).endsWith(normalise(name)))?.read();
  } catch (error) {
    if (!(error instanceof Unresolved)) throw error;
  }
}

/** Deeper scopes say nothing more, and keeping them would take quadratic time. */
export const MAX_PATH = 12;

/** max-active, maxActive and MAX_ACTIVE are one name. */
export const normalise = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
