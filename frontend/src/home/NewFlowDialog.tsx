import { useState } from "react";
import { api } from "../api/client";
import type { Flow } from "../api/flow";
import { t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { errorAt, Field, FormDialog, Input, refusal } from "../kit";
import { useNewFlow } from "./queries";

const LONGEST_NAME = 200;
const LONGEST_DESCRIPTION = 2000;

function within(most: number, field: string, typed: string): string {
  if (typed.trim().length > most)
    throw refusal(field, t("Enter at most {most} characters.", { most: formatNumber(most) }));
  return typed.trim();
}

export function NewFlowDialog({ folder, onClose }: { folder: string; onClose: () => void }) {
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  const creation = useNewFlow(
    () =>
      api.post<Flow>("flows/", {
        name: within(LONGEST_NAME, "name", name) || t("Untitled flow"),
        description: within(LONGEST_DESCRIPTION, "description", description) || undefined,
        nodes: [{ id: "start", type: "start", position: { x: 0, y: 0 } }],
        edges: [],
      }),
    folder,
  );
  return (
    <FormDialog title={t("New flow")} submitLabel={t("Create")} mutation={creation} onClose={onClose}>
      <Field label={t("Name")} error={errorAt(creation.error, "name")}>
        <Input value={name} placeholder={t("Untitled flow")} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field
        label={t("What it does")}
        help={t("Optional. It is shown in the list of flows.")}
        error={errorAt(creation.error, "description")}
      >
        <Input value={description} onChange={(event) => setDescription(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
