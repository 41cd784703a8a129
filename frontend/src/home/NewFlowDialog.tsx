import { useState } from "react";
import { api } from "../api/client";
import type { Flow, FlowDocument } from "../api/flow";
import { t } from "../i18n";
import { Field, FormDialog, Input } from "../kit";
import { useNewFlow } from "./queries";

const LONGEST_NAME = 200;

export function NewFlowDialog({ folder, onClose }: { folder: string; onClose: () => void }) {
  const [name, setName] = useState("");
  const [description, setDescription] = useState("");
  const creation = useNewFlow((document: FlowDocument) => api.post<Flow>("flows/", document), folder);
  const create = () =>
    creation.mutate({
      name: name.trim() || t("Untitled flow"),
      description: description.trim() || undefined,
      nodes: [{ id: "start", type: "start", position: { x: 0, y: 0 } }],
      edges: [],
    });
  return (
    <FormDialog
      title={t("New flow")}
      submitLabel={t("Create")}
      mutation={{ ...creation, mutate: create }}
      onClose={onClose}
    >
      <Field label={t("Name")}>
        <Input
          value={name}
          maxLength={LONGEST_NAME}
          placeholder={t("Untitled flow")}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field label={t("What it does")} help={t("Optional. It is shown in the list of flows.")}>
        <Input value={description} onChange={(event) => setDescription(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
