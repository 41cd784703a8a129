import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api } from "../api/client";
import { t } from "../i18n";
import { errorAt, Field, FormDialog, Input } from "../kit";
import { useRefresh, type Base } from "./api";

/** Adds a base and opens it, or gives `renamed` another name. */
export function NameDialog({ renamed, onClose }: { renamed?: Base; onClose: () => void }) {
  const [name, setName] = useState(renamed?.name ?? "");
  const [, navigate] = useLocation();
  const refresh = useRefresh();
  const saving = useMutation({
    mutationFn: (): Promise<Base> =>
      renamed ? api.patch(`knowledge/${renamed.id}/`, { name }) : api.post("knowledge/", { name }),
    onSuccess: ({ id }) => {
      void refresh();
      if (renamed) onClose();
      else navigate(`/knowledge/${id}`);
    },
  });
  return (
    <FormDialog
      title={renamed ? t("Rename {name}", { name: renamed.name }) : t("New knowledge base")}
      submitLabel={renamed ? t("Save") : t("Create")}
      mutation={saving}
      onClose={onClose}
    >
      <Field
        label={t("Name")}
        help={renamed && t("Flows that use it go on finding it, until another base is given its old name.")}
        error={errorAt(saving.error, "name")}
      >
        <Input value={name} placeholder={t("Help articles")} onChange={({ target }) => setName(target.value)} />
      </Field>
    </FormDialog>
  );
}
