/** The buttons of a list that the user builds. */
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../../i18n";
import { Button, IconButton } from "../../kit";

export function AddButton({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <Button className="add-entry" variant="quiet" size="small" icon={Plus} onClick={onClick}>
      {children}
    </Button>
  );
}

/** `busy` makes a double click one: its second would remove the entry that has moved up. */
export function RemoveButton({ name, onClick }: { name: string | number; onClick: () => void }) {
  return <IconButton icon={X} size="small" label={t("Remove {name}", { name })} busy={false} onClick={onClick} />;
}

interface MoveProps<Entry> {
  list: Entry[];
  at: number;
  onMove: (list: Entry[], to: number) => void;
}

export function MoveButtons<Entry>({ list, at, onMove }: MoveProps<Entry>) {
  const toward = (to: number) => ({
    disabled: to < 0 || to >= list.length,
    onClick: () => onMove(list.toSpliced(at, 1).toSpliced(to, 0, list[at]!), to),
  });
  return (
    <>
      <IconButton icon={ArrowUp} size="small" label={t("Move up")} {...toward(at - 1)} />
      <IconButton icon={ArrowDown} size="small" label={t("Move down")} {...toward(at + 1)} />
    </>
  );
}
