import { InputField } from "./field.tsx";

export type NumberFieldWording = { label: string; hint?: string };

export const asNumbers = (fields: Record<string, string>) =>
  Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, Number(text)]));

export function NumberFields<Name extends string>({
  wording,
  values,
}: {
  wording: Record<Name, NumberFieldWording>;
  values: Record<NoInfer<Name>, number>;
}) {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {(Object.keys(wording) as Name[]).map((name) => (
        <InputField
          key={name}
          {...wording[name]}
          name={name}
          type="number"
          step="any"
          min={0}
          required
          defaultValue={values[name]}
        />
      ))}
    </div>
  );
}
