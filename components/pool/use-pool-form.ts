import { parseAsString, throttle, useQueryStates } from "nuqs";
import { useMemo, useState } from "react";
import { defaultInputs, INPUT_NAMES, type InputName, type PoolInputs, readInputs } from "#lib/pool/inputs.ts";
import { SETTING_NAMES } from "#lib/pool/settings.ts";
import { type Prefill, valuesOf } from "#lib/pool/starting-point.ts";

const PARSERS = Object.fromEntries(INPUT_NAMES.map((name) => [name, parseAsString]));
const NO_SETTINGS = Object.fromEntries(SETTING_NAMES.map((name) => [name, null]));

/** The opening example: maxTotal was raised and maxIdle was not. */
const EXAMPLE = { maxTotal: 150 };

type Changes = Partial<Record<InputName, string | number | boolean>>;

const asText = (values: Changes) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));

/** The inputs as typed, kept in the URL, and what they read as. */
export function usePoolForm(prefill: Prefill | undefined) {
  // Not debounced: a write that lands after a click on a link cancels that navigation.
  const [query, setQuery] = useQueryStates(PARSERS, { limitUrlUpdates: throttle(250) });
  // As text, so that a caller's new object with the same values starts no new simulation.
  const typed = JSON.stringify(fillIn(query, prefill ? valuesOf(prefill) : EXAMPLE));
  const form = useMemo(() => {
    const text: Record<InputName, string> = JSON.parse(typed);
    return { text, ...readInputs(text) };
  }, [typed]);

  // The answer stays in place while a number is half typed.
  const [lastValid, setLastValid] = useState(form.inputs);
  if (form.inputs && form.inputs !== lastValid) setLastValid(form.inputs);

  return {
    text: form.text,
    errors: form.errors,
    inputs: form.inputs ?? lastValid,
    /** Where a field's value came from, until the user changes it. */
    originOf: (name: InputName) =>
      prefill && String(prefill[name]?.value) === form.text[name] ? prefill[name] : undefined,
    /** Naming a client drops the settings of the one before. */
    set: (changes: Changes) => void setQuery({ ...("client" in changes && NO_SETTINGS), ...asText(changes) }),
  };
}

function fillIn(query: Record<string, string | null>, defaults: Partial<PoolInputs>) {
  const client = query.client ?? defaults.client;
  // Default pool settings belong to the default client.
  const offered = Object.entries(defaults).filter(([name]) => !query.client || !(name in NO_SETTINGS));
  const given = Object.entries(query).filter(([, value]) => value !== null);
  return asText({ ...defaultInputs(client), ...Object.fromEntries([...offered, ...given]) });
}

export type PoolForm = ReturnType<typeof usePoolForm>;
