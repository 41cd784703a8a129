import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { api, can } from "../../api/client";
import type { ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { Button, errorAt, Field, FormDialog, Input, Notice, refusal, Textarea } from "../../kit";
import { CurlError } from "./request";
import { settingsFromCurl, type Pasted } from "./settings";

interface Props {
  /** Gets all of the node's new settings. */
  onPaste: (config: ValueObject) => void;
}

export default function PasteCurl({ onPaste }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={ClipboardPaste} onClick={() => setIsOpen(true)}>
        {t("Paste a curl command")}
      </Button>
      {isOpen && <CurlDialog onPaste={onPaste} onClose={() => setIsOpen(false)} />}
    </>
  );
}

function read(command: string): Pasted | CurlError {
  try {
    return settingsFromCurl(command);
  } catch (error) {
    if (error instanceof CurlError) return error;
    throw error;
  }
}

function CurlDialog({ onPaste, onClose }: Props & { onClose: () => void }) {
  const queries = useQueryClient();
  const [command, setCommand] = useState("");
  const [typedName, setTypedName] = useState<string>();
  const result = read(command);
  const pasted = result instanceof CurlError ? undefined : result;
  const name = typedName ?? (pasted ? new URL(pasted.origin).hostname : "");

  const applying = useMutation({
    gcTime: 0, // The secret must not outlive the dialog in the cache.
    mutationFn: async () => {
      if (result instanceof CurlError) throw refusal("command", result.message);
      if (!result.credential || !can("admin")) return result.config;
      if (result.standIn)
        throw refusal("command", t("Put your own secret in place of {standIn}.", { standIn: result.standIn }));
      const added = await api
        .post<{ name: string }>("credentials/", { ...result.credential, name, hosts: [result.origin] })
        .catch((error: Error) => Promise.reject(refusal("name", error.message)));
      await queries.invalidateQueries({ queryKey: ["credentials"] });
      return { ...result.config, credential: added.name };
    },
    onSuccess: (config) => {
      onPaste(config);
      onClose();
    },
  });

  return (
    <FormDialog
      title={t("Paste a curl command")}
      description={t("Most services give one in their documentation. It replaces this node's settings.")}
      submitLabel={t("Fill in the settings")}
      mutation={applying}
      onClose={onClose}
    >
      <Field label={t("Command")} error={errorAt(applying.error, "command")}>
        <Textarea
          className="setting-text curl-command"
          spellCheck={false}
          autoComplete="off"
          placeholder="curl https://api.example.com/orders"
          value={command}
          onChange={({ target }) => {
            applying.reset();
            setCommand(target.value);
          }}
        />
      </Field>
      {pasted?.credential && can("admin") && (
        <Field
          label={t("Keep its secret as the credential")}
          help={t("It is encrypted, stays out of the flow, and is sent only to {host}.", { host: pasted.origin })}
          error={errorAt(applying.error, "name")}
        >
          <Input value={name} onChange={({ target }) => setTypedName(target.value)} />
        </Field>
      )}
      {pasted && <LeftOut {...pasted} />}
    </FormDialog>
  );
}

function LeftOut({ credential, dropped, needsFile, ignored }: Pasted) {
  const notes = [
    credential &&
      !can("admin") &&
      t("Its secret is left out. Ask an admin to add it as a credential, and choose that."),
    dropped.length > 0 && t("These look like secrets, and are left out: {names}.", { names: dropped.join(", ") }),
    needsFile && t("It sends a file from your computer. Under Body, choose a file of the run instead."),
    ignored.length > 0 && t("These options are left out: {names}.", { names: ignored.join(", ") }),
  ].filter((note) => typeof note === "string");
  return notes.map((note) => (
    <Notice key={note} tone="warn">
      {note}
    </Notice>
  ));
}
