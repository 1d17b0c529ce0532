import { ActionForm } from "#components/ui/action-form.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { CheckboxField, InputField, SelectField, VERBATIM } from "#components/ui/field.tsx";
import { type KeyWatch, WATCH_LIMITS } from "#lib/model/key-watch.ts";
import { DEFAULT_BIG_LIMITS } from "#lib/model/keys.ts";

type Save = (body: object) => Promise<unknown>;

const ruleIn = ({ measure, threshold }: Record<string, string>) => ({ measure, threshold: Number(threshold) });

function RuleFields({ measure, threshold }: Pick<KeyWatch, "measure" | "threshold">) {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <SelectField
        label="Threshold on"
        name="measure"
        defaultValue={measure}
        options={Object.entries({ length: "Length", bytes: "Memory, in bytes" })}
      />
      <InputField label="Threshold" name="threshold" type="number" min={0} required defaultValue={threshold} />
    </div>
  );
}

export function KeyFields({ db = 0, name = "", label }: { db?: number; name?: string; label: string }) {
  return (
    <div className="grid grid-cols-[1fr_6rem] gap-4">
      <InputField
        label={label}
        name="key"
        required
        defaultValue={name}
        {...VERBATIM}
        hint="Write an unprintable byte as \xNN."
      />
      <InputField label="Database" name="db" type="number" min={0} required defaultValue={db} />
    </div>
  );
}

export function AddWatch({ save }: { save: Save }) {
  const bodyOf = (fields: Record<string, string>) => ({
    ...ruleIn(fields),
    db: Number(fields.db),
    key: fields.key,
    isPattern: fields.key?.includes("*"),
    usesPfcount: "usesPfcount" in fields,
  });
  return (
    <DialogButton label="Add a watch" variant="primary">
      {(close) => (
        <ActionForm label="Watch" action={(fields) => save(bodyOf(fields)).then(close)}>
          <p className="text-muted">
            In a pattern such as queue:*, a star stands for any text. Its {WATCH_LIMITS.seriesPerPattern} largest keys
            are followed, and found again by a slow SCAN.
          </p>
          <KeyFields label="Key or pattern" />
          <RuleFields measure="length" threshold={DEFAULT_BIG_LIMITS.elements} />
          <CheckboxField
            name="usesPfcount"
            label="Count a HyperLogLog with PFCOUNT"
            hint="PFCOUNT can write: it refreshes the cached count, which is replicated and aborts another client's WATCH."
          />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function ChangeThreshold({ watch, save }: { watch: KeyWatch; save: Save }) {
  return (
    <DialogButton label="Change threshold">
      {(close) => (
        <ActionForm label="Save" action={(fields) => save(ruleIn(fields)).then(close)}>
          <RuleFields measure={watch.measure} threshold={watch.threshold} />
        </ActionForm>
      )}
    </DialogButton>
  );
}
