import { useState } from "react";
import { t } from "../../i18n";
import { Button, Dialog, Segmented } from "../../kit";
import { useEditor } from "../editor";
import { canKeepBoth, resolve, suggested, type Clash, type Keep } from "./conflicts";
import { tell } from "./differences";
import "./saving.css";

export default function ConflictDialog({ clash, onClose }: { clash: Clash; onClose: () => void }) {
  const { autosave, types } = useEditor();
  const told = tell(clash, types);
  const [picked, setPicked] = useState<Record<string, Keep>>({});
  const keys = clash.conflicts.map(({ kind, id }) => `${kind} ${id}`);
  const choices = clash.conflicts.map((conflict, at) => picked[keys[at]!] ?? suggested(conflict));
  const options = [
    { value: "mine", label: t("Keep mine") },
    { value: "theirs", label: t("Keep theirs") },
    { value: "both", label: t("Keep both") },
  ] as const;

  return (
    <Dialog
      open
      wide
      onOpenChange={onClose}
      title={t("You both changed the same thing")}
      description={t("Everything else has been merged. Your changes are kept in this browser until you choose.")}
      footer={
        <>
          <Button onClick={onClose}>{t("Decide later")}</Button>
          <Button
            variant="primary"
            onClick={() => autosave.settle(clash, (merged) => resolve(merged, clash.conflicts, choices, types))}
          >
            {t("Save these choices")}
          </Button>
        </>
      }
    >
      {clash.conflicts.map((conflict, at) => {
        const { title, rows } = told[at]!;
        return (
          <section key={keys[at]} className="conflict" data-keep={choices[at]}>
            <div className="row">
              <h3 className="truncate">{title}</h3>
              <Segmented
                label={title}
                value={choices[at]!}
                options={canKeepBoth(conflict) ? options : options.slice(0, 2)}
                onChange={(keep) => setPicked({ ...picked, [keys[at]!]: keep })}
              />
            </div>
            <table>
              <thead>
                <tr>
                  <td />
                  <th scope="col">{t("Mine")}</th>
                  <th scope="col">{t("Theirs")}</th>
                </tr>
              </thead>
              <tbody>
                {rows.map(({ label, mine, theirs }, row) => (
                  <tr key={row}>
                    <td className="muted">{label}</td>
                    <td data-side="mine">{mine}</td>
                    <td data-side="theirs">{theirs}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        );
      })}
    </Dialog>
  );
}
