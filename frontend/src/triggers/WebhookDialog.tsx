import { useState } from "react";
import { t } from "../i18n";
import { Checkbox, errorAt, Field, FormDialog, Input, refusal, Select } from "../kit";
import { useSave, type DialogProps, type Draft, type Scheme, type WebhookSettings } from "./api";
import { LimitField, useLimit } from "./LimitField";
import { schemeNames } from "./wording";

/** Where each sender puts the id that stays the same when it calls again. */
const REPEATS: Partial<Record<Scheme, Partial<WebhookSettings>>> = {
  github: { same_by: "header", same_header: "X-GitHub-Delivery" },
  shopify: { same_by: "header", same_header: "X-Shopify-Webhook-Id" },
  standard: { same_by: "header", same_header: "webhook-id" },
  stripe: { same_by: "field", same_field: "id" },
};

export const replyName = (reply: WebhookSettings["reply"]) =>
  reply === "output" ? t("Waits, and answers with the run's result") : t("Answers “accepted” at once");

/** A webhook is added with one click, so this only ever changes one. */
export function WebhookDialog(dialog: DialogProps<WebhookSettings> & { initial: WebhookSettings }) {
  const { initial } = dialog;
  const [draft, setDraft] = useState(initial);
  const change = (changed: Partial<WebhookSettings>) => setDraft({ ...draft, ...changed });
  const limit = useLimit("per_minute", initial.per_minute);
  const save = useSave(dialog, (): Draft<WebhookSettings> => {
    const same_field = draft.same_field.trim();
    if (draft.same_by === "field" && !same_field) throw refusal("same_field", t("Enter the name of the field."));
    return { ...draft, same_field, per_minute: limit.read() };
  });
  const text = (name: "signature_header" | "same_field" | "same_header", label: string, help?: string) => (
    <Field label={label} help={help} error={errorAt(save.error, name)}>
      <Input spellCheck={false} value={draft[name]} onChange={({ target }) => change({ [name]: target.value })} />
    </Field>
  );

  function chooseScheme(scheme: Scheme | "") {
    if (!scheme) return change({ signature: null });
    const isOwnChoice = draft.same_by && !(draft.signature && REPEATS[draft.signature]);
    change({ signature: scheme, allow_get: false, ...(!isOwnChoice && (REPEATS[scheme] ?? { same_by: null })) });
  }

  return (
    <FormDialog title={t("Webhook")} mutation={save} onClose={dialog.onClose}>
      <Field label={t("How it replies")}>
        <Select
          value={draft.reply}
          options={(["accepted", "output"] as const).map((value) => ({ value, label: replyName(value) }))}
          onChange={(reply) => change({ reply })}
        />
      </Field>
      <Field label={t("Check the signature")} help={t("Calls that the sender did not sign are turned away.")}>
        <Select
          value={draft.signature ?? ""}
          options={[
            { value: "", label: t("No: the address is enough") },
            ...Object.entries(schemeNames()).map(([value, label]) => ({ value: value as Scheme, label })),
          ]}
          onChange={chooseScheme}
        />
      </Field>
      {draft.signature && (
        <div className="field-pair">
          <Field label={t("The sender's secret")} error={errorAt(save.error, "signing_secret")}>
            <Input
              type="password"
              autoComplete="new-password"
              placeholder={draft.signature === initial.signature ? t("Stored. Type to replace it.") : undefined}
              value={draft.signing_secret ?? ""}
              onChange={({ target }) => change({ signing_secret: target.value || null })}
            />
          </Field>
          {draft.signature === "hmac" && text("signature_header", t("Header with the signature"))}
        </div>
      )}
      <div className="field-pair">
        <Field label={t("A call is a repeat if it has")} help={t("A repeat starts no second run.")}>
          <Select
            value={draft.same_by ?? ""}
            options={[
              { value: "", label: t("The same Idempotency-Key") },
              { value: "field", label: t("The same value in a field") },
              { value: "header", label: t("The same value in a header") },
              { value: "body", label: t("The same content") },
            ]}
            onChange={(by) => change({ same_by: by || null })}
          />
        </Field>
        {draft.same_by === "field" && text("same_field", t("Name of the field"), t("Such as id, or order.id."))}
        {draft.same_by === "header" && text("same_header", t("Name of the header"))}
      </div>
      <LimitField label={t("Most calls a minute")} limit={limit} error={save.error} />
      {!draft.signature && (
        <Checkbox
          label={t("Also start when the address is just opened (GET)")}
          checked={draft.allow_get}
          onChange={(allow_get) => change({ allow_get })}
        />
      )}
    </FormDialog>
  );
}
