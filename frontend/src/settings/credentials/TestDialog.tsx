import { useMutation } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { api } from "../../api/client";
import { t, tPhrase, type Said } from "../../i18n";
import { Field, FormDialog, Input, Notice } from "../../kit";
import { KINDS, type Credential } from "./kinds";

const VERDICTS = {
  accepted: { tone: "good", title: t("The call was accepted"), icon: CircleCheck },
  refused: { tone: "bad", title: t("The credential was refused") },
  unclear: { tone: "warn", title: t("This address does not tell whether it works") },
  failed: { tone: "bad", title: t("The call could not be made") },
} as const;

type Result = Said & { verdict: keyof typeof VERDICTS };

function addressOn(host = ""): string {
  return `${host.includes("://") ? "" : "https://"}${host.replace("*.", "api.")}/`;
}

export function TestDialog({ credential, onClose }: { credential: Credential; onClose: () => void }) {
  const [url, setUrl] = useState(addressOn(credential.hosts[0]));
  const { trial } = KINDS[credential.kind];
  const test = useMutation({ mutationFn: () => api.post<Result>(`credentials/${credential.id}/test/`, { url }) });
  return (
    <FormDialog
      title={t("Test {name}", { name: credential.name })}
      description={trial ?? t("Sends one GET request with this credential.")}
      submitLabel={t("Send the test")}
      closeLabel={t("Done")}
      mutation={test}
      onClose={onClose}
    >
      {!trial && (
        <Field label={t("Address")} help={t("Choose one that needs the credential, such as your account's details.")}>
          <Input type="url" value={url} onChange={(event) => setUrl(event.target.value)} />
        </Field>
      )}
      <div role="status">{test.data && <Notice {...VERDICTS[test.data.verdict]}>{tPhrase(test.data)}</Notice>}</div>
    </FormDialog>
  );
}
