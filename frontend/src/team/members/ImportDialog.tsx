import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { api } from "../../api/client";
import { asBase64 } from "../../api/base64";
import { plural, t, tPhrase, type Said } from "../../i18n";
import { Button, Checkbox, Chip, Dialog, Notice, Table, toast } from "../../kit";
import { useChange, type Details } from "../api";
import { Changes } from "../Changes";
import "../team.css";

const MOST_SHOWN = 200;

interface Preview {
  changes: { line: number; username: string; old: Details | null; new: Details }[];
  unchanged: number;
  new_groups: string[];
  problems: (Said & { line: number })[];
  notes: Said[];
  can_mail: boolean;
}

async function read(file: File) {
  const content = await asBase64(file);
  return { content, preview: await api.post<Preview>("members/import/", { content }) };
}

export function ImportDialog({ onClose }: { onClose: () => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const [invite, setInvite] = useState(true);
  const reading = useMutation({ mutationFn: read });
  const { content, preview } = reading.data ?? {};
  const applying = useChange(
    () => api.post<Preview>("members/import/", { content, invite, apply: true }),
    ({ changes }) => {
      toast(plural(changes.length, "Imported {count} person", "Imported {count} people"));
      onClose();
    },
  );
  const error = reading.error ?? applying.error;
  const isReady = preview !== undefined && preview.changes.length > 0 && preview.problems.length === 0;
  const adds = preview?.changes.some(({ old }) => !old);
  const footer = (
    <>
      <Button onClick={onClose}>{t("Cancel")}</Button>
      <Button variant="primary" disabled={!isReady} busy={applying.isPending} onClick={() => applying.mutate()}>
        {t("Import")}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      wide
      onOpenChange={onClose}
      title={t("Import members")}
      description={t("From a CSV or Excel file. You see what would change first, and nobody is removed.")}
      footer={footer}
    >
      <div className="stack">
        <div className="row">
          <Button icon={Upload} busy={reading.isPending} onClick={() => picker.current?.click()}>
            {t("Choose a file")}
          </Button>
          <span className="truncate muted">{reading.variables?.name}</span>
          <input
            ref={picker}
            hidden
            type="file"
            accept=".csv,.tsv,.txt,.xlsx,.xls,.ods"
            onChange={({ target }) => {
              if (target.files?.[0]) reading.mutate(target.files[0]);
              applying.reset();
              target.value = ""; // so that the same file, once mended, can be chosen again
            }}
          />
        </div>
        {error && <Notice tone="bad">{error.message}</Notice>}
        {preview ? <Findings preview={preview} /> : <Example />}
        {isReady && adds && preview.can_mail && (
          <Checkbox label={t("Mail an invitation to each new person")} checked={invite} onChange={setInvite} />
        )}
        {isReady && adds && !preview.can_mail && (
          <small>{t("Mail is not set up. Afterwards, get each new person's link from their row.")}</small>
        )}
      </div>
    </Dialog>
  );
}

function Example() {
  const rows = [
    ["ada@example.com", "Ada King", t("Editor"), `${t("Finance")}; ${t("Sales")}`, ""],
    ["bo@example.com", "Bo Chen", t("Member"), t("Sales"), "ada@example.com"],
  ];
  return (
    <>
      <p className="muted">{t("Lay it out like this. Only the first column is needed.")}</p>
      <Table stacks label={t("Example")}>
        <thead>
          <tr>
            {[t("Email address"), t("Full name"), t("Role"), t("Groups"), t("Manager")].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}

function Findings({ preview: { changes, unchanged, new_groups, problems, notes } }: { preview: Preview }) {
  const added = changes.filter(({ old }) => !old).length;
  const unseen = (problems.length || changes.length) - MOST_SHOWN;
  return (
    <>
      <div className="row team-filters" role="status">
        {problems.length > 0 && (
          <Chip tone="bad">{plural(problems.length, "{count} problem", "{count} problems")}</Chip>
        )}
        <Chip tone="good">{t("{count} new", { count: added })}</Chip>
        <Chip tone="accent">{t("{count} to change", { count: changes.length - added })}</Chip>
        <Chip>{t("{count} unchanged", { count: unchanged })}</Chip>
      </div>
      {notes.map((note) => (
        <small key={note.message}>{tPhrase(note)}</small>
      ))}
      {new_groups.length > 0 && <small>{t("New groups: {names}", { names: new_groups.join(", ") })}</small>}
      {problems.length > 0 && (
        <Notice tone="bad" title={t("Mend these in the file, then choose it again.")}>
          <ul>
            {problems.slice(0, MOST_SHOWN).map((problem) => (
              <li key={problem.line}>
                {t("Line {line}: {problem}", { line: problem.line, problem: tPhrase(problem) })}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {problems.length === 0 && changes.length > 0 && (
        <Table stacks label={t("Changes")}>
          <thead>
            <tr>
              <th>{t("Person")}</th>
              <th>{t("Changes")}</th>
            </tr>
          </thead>
          <tbody>
            {changes.slice(0, MOST_SHOWN).map((change) => (
              <tr key={change.line}>
                <th scope="row" className="team-person">
                  <div className="row">
                    {change.new.name || change.username}
                    {!change.old && <Chip tone="good">{t("New")}</Chip>}
                  </div>
                  <small>{change.username}</small>
                </th>
                <td>
                  <Changes before={change.old} after={change.old ? change.new : { ...change.new, name: "" }} />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {unseen > 0 && <small>{t("And {count} more.", { count: unseen })}</small>}
    </>
  );
}
