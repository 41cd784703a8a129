import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { t } from "../i18n";
import { errorAt, FormDialog } from "../kit";
import type { Credential } from "../settings/credentials/kinds";
import { AudienceField } from "./AudienceField";

export function CredentialAccess({ credential, onClose }: { credential: Credential; onClose: () => void }) {
  const queries = useQueryClient();
  const [groups, setGroups] = useState(credential.groups);
  const saving = useMutation({
    mutationFn: () => api.put(`credentials/${credential.id}/access/`, { groups }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["credentials"] }).then(onClose),
  });
  return (
    <FormDialog title={t("Who can use {name}", { name: credential.name })} mutation={saving} onClose={onClose}>
      <AudienceField
        value={groups}
        onChange={setGroups}
        help={t("Only flows that are limited to these groups can use it. In any other flow, the step fails.")}
        error={errorAt(saving.error, "groups")}
      />
    </FormDialog>
  );
}
