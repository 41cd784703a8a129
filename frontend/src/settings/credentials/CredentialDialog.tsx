import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type ChangeEvent } from "react";
import { api } from "../../api/client";
import { t } from "../../i18n";
import { errorAt, Field, FormDialog, Input, refusal, Select, toast } from "../../kit";
import { numberIn } from "../numbers";
import { KINDS, type Credential, type Entries, type Kind, type Part } from "./kinds";

const partsOf = (kind: Kind, entries: Entries) => KINDS[kind].parts.filter((part) => part.shownIf?.(entries) ?? true);

function entriesOf({ hosts, calls_per_second, settings }: Credential): Entries {
  return { ...settings, hosts: hosts.join(", "), calls_per_second: String(calls_per_second ?? "") };
}

function save(kind: Kind, entries: Entries, saved?: Credential): Promise<Credential> {
  const { name = "", hosts = "", port, calls_per_second: cap = "" } = entries;
  const filled = (parts: Part[]) => Object.fromEntries(parts.map((part) => [part.name, entries[part.name] ?? ""]));
  const secrets = filled(partsOf(kind, entries).filter((part) => part.secret));
  const body = {
    hosts: hosts
      .normalize("NFKC")
      .split(/[\s,;、]+/)
      .filter(Boolean),
    settings: {
      ...filled(KINDS[kind].parts.filter((part) => !part.secret)),
      ...(port && { port: port.normalize("NFKC") }),
    },
    calls_per_second: cap.trim() ? numberIn("calls_per_second", cap) : null,
  };
  if (!saved) return api.post("credentials/", { ...body, name, kind, secrets });
  if (!Object.values(secrets).some(Boolean)) return api.patch(`credentials/${saved.id}/`, body);
  if (secrets.username === "") throw refusal("username", t("Enter the user name again with the new password."));
  return api.patch(`credentials/${saved.id}/`, { ...body, secrets });
}

interface Props {
  credential?: Credential;
  /** The kinds to choose from, if not all. */
  kinds?: string[];
  onAdded?: (name: string) => void;
  onClose: () => void;
}

/** Adds a credential, or edits the one given. */
export function CredentialDialog({ credential, kinds = [], onAdded, onClose }: Props) {
  const offered = (Object.keys(KINDS) as Kind[]).filter((each) => !kinds.length || kinds.includes(each));
  const queries = useQueryClient();
  const [kind, setKind] = useState(credential?.kind ?? offered[0] ?? "bearer");
  const [entries, setEntries] = useState(credential ? entriesOf(credential) : {});
  const saving = useMutation({
    mutationFn: async () => save(kind, entries, credential),
    gcTime: 0, // The secret must not outlive the dialog in the cache.
    onSuccess: async ({ name }) => {
      await queries.invalidateQueries({ queryKey: ["credentials"] });
      toast(t("Saved {name}", { name }));
      onAdded?.(name);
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
      <Select value={entries[name] ?? options[0]!.value} options={options} onChange={(chosen) => enter(name, chosen)} />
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
        <div className="field-pair">
          <Field label={t("Name")} error={errorAt(saving.error, "name")}>
            <Input {...box("name")} placeholder={KINDS[kind].example} />
          </Field>
          <Field label={t("Kind")}>
            <Select
              value={kind}
              options={offered.map((value) => ({ value, label: KINDS[value].label }))}
              onChange={(chosen) => {
                setKind(chosen);
                setEntries({ name: entries.name, hosts: entries.hosts });
              }}
            />
          </Field>
        </div>
      )}
      <div className="field-pair">
        {partsOf(kind, entries).map((part) => (
          <Field key={part.name} label={part.label} help={part.help} error={errorAt(saving.error, part.name)}>
            {control(part)}
          </Field>
        ))}
      </div>
      <div className="field-pair" data-uneven={!KINDS[kind].trial || undefined}>
        {!KINDS[kind].trial && (
          <Field
            label={t("May be sent to")}
            help={t(
              "Hosts, with commas between them. *.example.com covers its subdomains; http:// allows unencrypted calls.",
            )}
            error={errorAt(saving.error, "hosts")}
          >
            <Input {...box("hosts")} placeholder="https://api.example.com" />
          </Field>
        )}
        <Field
          label={t("Calls a second")}
          help={t("For all flows together.")}
          error={errorAt(saving.error, "calls_per_second")}
        >
          <Input {...box("calls_per_second")} inputMode="decimal" placeholder={t("No limit")} />
        </Field>
      </div>
    </FormDialog>
  );
}
