import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type ChangeEvent } from "react";
import { api } from "../../api/client";
import { t } from "../../i18n";
import { Field, Input, Select, toast } from "../../kit";
import { errorAt, FormDialog, numberIn, refusal } from "../forms";
import { KINDS, type Credential, type Kind, type Part } from "./kinds";

type Entries = Record<string, string | undefined>;

const KIND_OPTIONS = Object.entries(KINDS).map(([value, { label }]) => ({ value: value as Kind, label }));

function entriesOf({ hosts, calls_per_second, settings }: Credential): Entries {
  return { ...settings, hosts: hosts.join(", "), calls_per_second: String(calls_per_second ?? "") };
}

function save(kind: Kind, entries: Entries, saved?: Credential): Promise<Credential> {
  const { name = "", hosts = "", calls_per_second: cap = "" } = entries;
  const filled = (parts: Part[]) => Object.fromEntries(parts.map((part) => [part.name, entries[part.name] ?? ""]));
  const secrets = filled(KINDS[kind].parts.filter((part) => part.secret));
  const body = {
    hosts: hosts.split(/[\s,，]+/).filter(Boolean),
    settings: filled(KINDS[kind].parts.filter((part) => !part.secret)),
    calls_per_second: cap.trim() ? numberIn("calls_per_second", cap) : null,
  };
  if (!saved) return api.post("credentials/", { ...body, name, kind, secrets });
  if (!Object.values(secrets).some(Boolean)) return api.patch(`credentials/${saved.id}/`, body);
  if (secrets.username === "") throw refusal("username", t("Enter the user name again with the new password."));
  return api.patch(`credentials/${saved.id}/`, { ...body, secrets });
}

/** Adds a credential, or edits the one given. */
export function CredentialDialog({ credential, onClose }: { credential?: Credential; onClose: () => void }) {
  const queries = useQueryClient();
  const [kind, setKind] = useState(credential?.kind ?? "bearer");
  const [entries, setEntries] = useState(credential ? entriesOf(credential) : {});
  const saving = useMutation({
    mutationFn: async () => save(kind, entries, credential),
    gcTime: 0, // The secret must not outlive the dialog in the cache.
    onSuccess: async ({ name }) => {
      await queries.invalidateQueries({ queryKey: ["credentials"] });
      toast(t("Saved {name}", { name }));
      onClose();
    },
  });
  const enter = (name: string, text: string) => {
    if (errorAt(saving.error, name)) saving.reset();
    setEntries({ ...entries, [name]: text });
  };
  const box = (name: string) => ({
    value: entries[name] ?? "",
    spellCheck: false,
    onChange: (event: ChangeEvent<HTMLInputElement>) => enter(name, event.target.value),
  });
  const control = ({ name, secret, legible, placeholder, options }: Part) =>
    options ? (
      <Select value={entries[name] ?? "header"} options={options} onChange={(chosen) => enter(name, chosen)} />
    ) : (
      <Input
        {...box(name)}
        {...(secret && !legible && { type: "password", autoComplete: "new-password" })}
        placeholder={secret && credential ? t("Leave empty to keep it") : placeholder}
      />
    );

  return (
    <FormDialog
      title={credential ? t("Edit {name}", { name: credential.name }) : t("Add a credential")}
      description={credential && KINDS[kind].label}
      mutation={saving}
      onClose={onClose}
    >
      {!credential && (
        <div className="settings-pair">
          <Field label={t("Name")} error={errorAt(saving.error, "name")}>
            <Input {...box("name")} placeholder={t("Shop API")} />
          </Field>
          <Field label={t("Kind")}>
            <Select value={kind} options={KIND_OPTIONS} onChange={setKind} />
          </Field>
        </div>
      )}
      <div className="settings-pair">
        {KINDS[kind].parts.map((part) => (
          <Field key={part.name} label={part.label} error={errorAt(saving.error, part.name)}>
            {control(part)}
          </Field>
        ))}
      </div>
      <div className="settings-pair" data-uneven>
        <Field
          label={t("May be sent to")}
          help={t(
            "Hosts, with commas between them. *.example.com covers its subdomains; https:// rules out plain HTTP.",
          )}
          error={errorAt(saving.error, "hosts")}
        >
          <Input {...box("hosts")} placeholder="https://api.example.com" />
        </Field>
        <Field
          label={t("Calls a second")}
          help={t("For all flows together.")}
          error={errorAt(saving.error, "calls_per_second")}
        >
          <Input
            {...box("calls_per_second")}

            inputMode="decimal"
            placeholder={t("No limit")}
          />
        </Field>
      </div>
    </FormDialog>
  );
}
