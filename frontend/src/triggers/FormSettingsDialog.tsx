import { useState } from "react";
import { t } from "../i18n";
import { errorAt, Field, FormDialog, Input, Select, Textarea } from "../kit";
import { GroupChecklist } from "../team/GroupChecklist";
import { useSave, type DialogProps, type FormSettings } from "./api";
import { LimitField, useLimit } from "./LimitField";

export const audienceNames = (): Record<FormSettings["audience"], string> => ({
  members: t("Every member"),
  groups: t("Members of certain groups"),
  public: t("Anyone who has the link"),
});

/** A form is added with one click, so this only ever changes one. */
export function FormSettingsDialog(dialog: DialogProps<FormSettings> & { initial: FormSettings; flowName: string }) {
  const [draft, setDraft] = useState<FormSettings>(dialog.initial);
  const change = (changed: Partial<FormSettings>) => setDraft({ ...draft, ...changed });
  const perMinute = useLimit("per_minute", draft.per_minute);
  const perVisitor = useLimit("per_visitor", draft.per_visitor);
  const save = useSave(dialog, () => ({ ...draft, per_minute: perMinute.read(), per_visitor: perVisitor.read() }));
  const paragraphs = (name: "introduction" | "thanks") => (
    <Textarea rows={2} value={draft[name]} onChange={({ target }) => change({ [name]: target.value })} />
  );

  return (
    <FormDialog
      title={t("Form")}
      description={t("It asks for the inputs of the Start node.")}
      mutation={save}
      onClose={dialog.onClose}
    >
      <Field
        label={t("Who may fill it in")}
        help={
          draft.audience === "public"
            ? t("Nobody logs in, so its runs have no requester. An approver could send a request and approve it.")
            : t("They log in, find it in their inbox, and become the run's requester.")
        }
      >
        <Select
          value={draft.audience}
          options={Object.entries(audienceNames()).map(([value, label]) => ({
            value: value as FormSettings["audience"],
            label,
          }))}
          onChange={(audience) => change({ audience })}
        />
      </Field>
      {draft.audience === "groups" && (
        <GroupChecklist
          keyOf={({ id }) => String(id)}
          value={draft.groups.map(String)}
          error={errorAt(save.error, "groups")}
          onChange={(ids) => change({ groups: ids.map(Number) })}
        />
      )}
      <Field label={t("Title")} error={errorAt(save.error, "title")}>
        <Input
          placeholder={dialog.flowName}
          value={draft.title}
          onChange={({ target }) => change({ title: target.value })}
        />
      </Field>
      <Field label={t("Text above the questions")} error={errorAt(save.error, "introduction")}>
        {paragraphs("introduction")}
      </Field>
      <Field label={t("Text after sending")} error={errorAt(save.error, "thanks")}>
        {paragraphs("thanks")}
      </Field>
      <div className="field-pair">
        <LimitField label={t("Most answers a minute")} limit={perMinute} error={save.error} />
        <LimitField label={t("Of those, from one visitor")} limit={perVisitor} error={save.error} />
      </div>
    </FormDialog>
  );
}
