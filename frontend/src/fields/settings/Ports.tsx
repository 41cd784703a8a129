import { useState } from "react";
import { newId } from "../../document/ids";
import type { AddedPort } from "../../document/ports";
import { t } from "../../i18n";
import { Input } from "../../kit";
import { AddButton, MoveButtons, RemoveButton } from "./entries";
import { withChanges } from "./withChanges";

interface Props {
  label: string;
  value: AddedPort[];
  onChange: (ports: AddedPort[] | undefined) => void;
}

/** The ways out that the author adds to a node. */
export function Ports({ label, value: ports, onChange }: Props) {
  const [newest, setNewest] = useState<string>();
  const change = (at: number, changes: Partial<AddedPort>) =>
    onChange(ports.with(at, withChanges(ports[at]!, changes)));

  function add() {
    const id = newId("port");
    setNewest(id);
    onChange([...ports, { id, label: "" }]);
  }

  return (
    <div className="entries">
      {ports.map((port, at) => (
        <div key={port.id} className="declared-input added-port" role="group" aria-label={`${label} ${at + 1}`}>
          <div className="row">
            <Input
              aria-label={t("Label")}
              placeholder={t("Label")}
              value={port.label ?? ""}
              autoFocus={port.id === newest}
              onChange={({ target }) => change(at, { label: target.value })}
            />
            <MoveButtons list={ports} at={at} onMove={onChange} />
            <RemoveButton
              name={port.label || at + 1}
              onClick={() => onChange(ports.length > 1 ? ports.toSpliced(at, 1) : undefined)}
            />
          </div>
          <Input
            aria-label={t("When it applies")}
            placeholder={t("When it applies (optional)")}
            value={port.help ?? ""}
            onChange={({ target }) => change(at, { help: target.value || undefined })}
          />
        </div>
      ))}
      <AddButton onClick={add}>{t("Add a way out")}</AddButton>
    </div>
  );
}
