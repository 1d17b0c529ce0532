import { parseAsString, useQueryStates } from "nuqs";
import { useMemo } from "react";
import { EXAMPLE_INPUTS, INPUT_NAMES, type InputName, type PoolInputs, readInputs } from "#lib/pool/inputs.ts";

const PARSERS = Object.fromEntries(INPUT_NAMES.map((name) => [name, parseAsString]));

/** The inputs as typed, kept in the URL, and what they read as. */
export function usePoolForm(defaults: Partial<PoolInputs> | undefined) {
  const [query, setQuery] = useQueryStates(PARSERS);
  const form = useMemo(() => {
    const start = { ...EXAMPLE_INPUTS, ...defaults };
    const entries = INPUT_NAMES.map((name) => [name, query[name] ?? String(start[name])]);
    const text = Object.fromEntries(entries) as Record<InputName, string>;
    return { text, ...readInputs(text) };
  }, [query, defaults]);
  return { ...form, set: (name: InputName, value: string) => void setQuery({ [name]: value }) };
}

export type PoolForm = ReturnType<typeof usePoolForm>;
