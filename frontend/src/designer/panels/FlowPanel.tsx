import type { FlowDocument, FlowSettings } from "../../api/flow";
import { Duration } from "../../fields/settings/Duration";
import { Fold } from "../../fields/settings/Fold";
import { FlowSelect } from "../../fields/settings/lookups";
import { asTyped, NumberInput } from "../../fields/settings/NumberInput";
import { Setting } from "../../fields/settings/Setting";
import { Toggle } from "../../fields/settings/Toggle";
import { withChanges } from "../../fields/settings/withChanges";
import { t } from "../../i18n";
import { Field, Input, Textarea } from "../../kit";
import { useEditor, useSaving } from "../editor";
import { Panel } from "./Panel";

export function FlowPanel({ document }: { document: FlowDocument }) {
  const editor = useEditor();
  const { key, problems } = useSaving((saving) => saving.flow);
  const settings = document.settings ?? {};
  const change = (changes: Partial<FlowDocument>) =>
    editor.edit((draft) => withChanges(draft, changes), { typing: "flow" });
  const configure = (changes: FlowSettings) => change({ settings: withChanges(settings, changes) });

  const count = (name: "concurrency" | "max_visits" | "max_steps" | "token_budget", placeholder: string) => (
    <NumberInput placeholder={placeholder} value={settings[name]} onChange={(value) => configure({ [name]: value })} />
  );

  return (
    <Panel
      title={t("Flow settings")}
      lead={<small>{t("Select a node or an edge to see its settings.")}</small>}
      problems={problems.filter(({ node, edge }) => !node && !edge)}
    >
      <Field label={t("Name")} required>
        <Input value={document.name} onChange={({ target }) => change({ name: target.value })} />
      </Field>
      <Field label={t("Description")}>
        <Textarea
          value={document.description ?? ""}
          onChange={({ target }) => change({ description: target.value || undefined })}
        />
      </Field>
      <Setting
        label={t("Time limit")}
        help={t("For the work of one run; waiting is not counted. Left empty, it is 6 hours.")}
      >
        <Duration
          label={t("Time limit")}
          value={settings.timeout}
          placeholder="6"
          emptyUnit={3600}
          onChange={(timeout) => configure({ timeout: asTyped(timeout) })}
        />
      </Setting>
      <Field label={t("Runs at the same time")} help={t("Further runs wait in a queue.")}>
        {count("concurrency", t("No limit"))}
      </Field>
      <Field
        label={t("Token budget")}
        help={t("The most that language models may use in one run, with the flows it calls.")}
      >
        {count("token_budget", t("No limit"))}
      </Field>
      <Toggle
        label={t("Mail the owner when runs fail")}
        help={t("Failures are gathered, so an outage is one mail.")}
        checked={settings.mail_failures !== false}
        onChange={(wanted) => configure({ mail_failures: wanted ? undefined : false })}
      />
      <Setting label={t("If a run fails, run this flow")} help={t("To tell someone, or to put things back.")}>
        <FlowSelect
          label={t("If a run fails, run this flow")}
          value={settings.on_failure}
          onChange={(flow) => configure({ on_failure: flow || undefined })}
        />
      </Setting>
      <Fold title={t("More settings")} startsOpen={Boolean(settings.max_visits ?? settings.max_steps)}>
        <Field label={t("Most visits to one node")} help={t("Stops a cycle that never ends.")}>
          {count("max_visits", "100")}
        </Field>
        <Field label={t("Most steps in a run")}>{count("max_steps", "200,000")}</Field>
        <Field label={t("Key")} help={t("The flow's lasting name, by which other flows and scripts know it.")}>
          <Input readOnly value={key} />
        </Field>
      </Fold>
    </Panel>
  );
}
