import { Lightbulb, Plus } from "lucide-react";
import { useState } from "react";
import { api, can } from "../api/client";
import { declaredInputs, type Flow } from "../api/flow";
import { t } from "../i18n";
import { Button, classes, ErrorState, Loading, Notice, toastError } from "../kit";
import { Section } from "../settings/Section";
import { useDocument } from "../versions/queries";
import { useChange, useTriggers, type Draft, type ScheduleSettings, type Settings, type Trigger } from "./api";
import { FormSettingsDialog } from "./FormSettingsDialog";
import { kinds } from "./kinds";
import { describe, fromCron } from "./recurrence";
import { ScheduleDialog } from "./ScheduleDialog";
import { TriggerCard } from "./TriggerCard";
import { WebhookDialog } from "./WebhookDialog";

type Editing = Trigger | { id?: undefined; settings: Draft<ScheduleSettings> };

export function Triggers({ flow }: { flow: Flow }) {
  const { data: triggers, error, refetch } = useTriggers(flow.id);
  const [editing, setEditing] = useState<Editing>();
  const addSchedule = (cron?: string) => setEditing({ settings: { type: "schedule", cron } });
  const hasSchedule = triggers?.some(({ settings }) => settings.type === "schedule");
  const suggested = can("edit") && hasSchedule === false && flow.document.settings?.schedule;

  return (
    <Section
      title={t("Triggers")}
      description={t("What starts this flow. A trigger always runs the published version.")}
    >
      {flow.published === null && (
        <Notice tone="warn">{t("This flow is not published yet. Its triggers start nothing until it is.")}</Notice>
      )}
      {can("edit") && (
        <div className="trigger-offers">
          <InstantOffer flow={flow} type="form" />
          <Offer type="schedule" onClick={() => addSchedule()} />
          <InstantOffer flow={flow} type="webhook" />
        </div>
      )}
      {suggested && (
        <div className="row trigger-suggestion">
          <Lightbulb />
          {t("This flow suggests a schedule: {schedule}.", { schedule: describe(fromCron(suggested)) })}
          <Button className="push" size="small" onClick={() => addSchedule(suggested)}>
            {t("Set it up")}
          </Button>
        </div>
      )}
      {!triggers && (error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />)}
      {triggers?.length === 0 && <p className="trigger-none">{t("This flow has no trigger yet.")}</p>}
      <ul className="stack">
        {triggers?.map((trigger) => (
          <TriggerCard key={trigger.id} trigger={trigger} onEdit={() => setEditing(trigger)} />
        ))}
      </ul>
      {editing && <Editor flow={flow} editing={editing} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function Offer({ type, busy, onClick }: { type: Settings["type"]; busy?: boolean; onClick: () => void }) {
  const { icon: Icon, tone, add, help } = kinds()[type];
  return (
    <button type="button" className="trigger-offer" data-sends onClick={() => busy || onClick()}>
      <span className={classes("tile", tone)} data-large>
        <Icon size={20} />
      </span>
      <b>{add}</b>
      <Plus />
      <small>{help}</small>
    </button>
  );
}

/** A form or a webhook works as it comes, and is changed afterwards. */
function InstantOffer({ flow, type }: { flow: Flow; type: "form" | "webhook" }) {
  const add = useChange(() => api.post(`flows/${flow.id}/triggers/`, { type }));
  return <Offer type={type} busy={add.isPending} onClick={() => add.mutate(undefined, { onError: toastError })} />;
}

function Editor({ flow, editing, onClose }: { flow: Flow; editing: Editing; onClose: () => void }) {
  const { settings } = editing;
  const dialog = { flowId: flow.id, id: editing.id, onClose };
  const { document } = useDocument(flow, flow.published ?? "draft");
  switch (settings.type) {
    case "form":
      return <FormSettingsDialog {...dialog} initial={settings} flowName={flow.name} />;
    case "webhook":
      return <WebhookDialog {...dialog} initial={settings} />;
    case "schedule":
      return document && <ScheduleDialog {...dialog} initial={settings} inputs={declaredInputs(document)} />;
  }
}
