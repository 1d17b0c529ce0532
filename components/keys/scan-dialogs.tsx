import { ActionForm } from "#components/ui/action-form.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { CheckboxField } from "#components/ui/field.tsx";
import { asNumbers, NumberFields } from "#components/ui/number-fields.tsx";
import type { KeySettings, ScanChoices } from "#lib/model/keys.ts";

export function CustomScan({
  start,
  disabled,
}: {
  start: (choices: ScanChoices) => Promise<unknown>;
  disabled: boolean;
}) {
  return (
    <DialogButton label="Scan with options" disabled={disabled}>
      {(close) => (
        <ActionForm
          label="Start the scan"
          action={(fields) =>
            start({
              exact: "exact" in fields,
              fullSpeed: "fullSpeed" in fields,
              allowTouch: "allowTouch" in fields,
              onPrimary: "onPrimary" in fields,
            }).then(close)
          }
        >
          <CheckboxField
            name="exact"
            label="Exact"
            hint="Reads the type, TTL and length of every key, not of a sample. It takes several times as long."
          />
          <CheckboxField
            name="fullSpeed"
            label="Full speed"
            hint="Takes as much of the server's core as it can get, not 10%. Use it on a replica or a quiet server."
          />
          <CheckboxField
            name="allowTouch"
            label="Allow touching"
            hint="Before Redis 7.2, reading a length counts as using the key. On a primary that evicts, this changes which keys go."
          />
          <CheckboxField
            name="onPrimary"
            label="On the primary"
            hint="Otherwise a healthy replica is read, where there is one."
          />
        </ActionForm>
      )}
    </DialogButton>
  );
}

const WORDING = {
  stringBytes: { label: "A string is big over, in bytes" },
  elements: { label: "A collection is big over, in elements" },
  anyBytes: { label: "Any key is big over, in bytes of memory", hint: "Limits apply from the next scan or file." },
  linkMbits: { label: "The server's network link, in Mbit/s" },
  scanEveryHours: { label: "Hours between scheduled scans", hint: "0 is never. The first starts at once." },
};

export function KeySettingsDialog({
  settings,
  save,
}: {
  settings: KeySettings;
  save: (changes: object) => Promise<unknown>;
}) {
  return (
    <DialogButton label="Limits and schedule">
      {(close) => (
        <ActionForm label="Save" action={(fields) => save(asNumbers(fields)).then(close)}>
          <NumberFields wording={WORDING} values={settings} />
        </ActionForm>
      )}
    </DialogButton>
  );
}
