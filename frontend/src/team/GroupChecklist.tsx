import { t } from "../i18n";
import { useGroups, type Group } from "./api";
import { Checklist } from "./Checklist";

interface Props {
  value: string[];
  onChange: (value: string[]) => void;
  /** What stands for a group in `value`, if not its name. */
  keyOf?: (group: Group) => string;
  isClosed?: (name: string) => boolean;
  help?: string;
  error?: string;
}

export function GroupChecklist({ keyOf = ({ name }) => name, isClosed, help, error, ...chosen }: Props) {
  const groups = useGroups();
  return (
    <Checklist
      label={t("Groups")}
      options={
        groups.data?.map((group) => ({ value: keyOf(group), label: group.name, disabled: isClosed?.(group.name) })) ??
        []
      }
      help={groups.data?.length === 0 ? t("There are no groups yet. An admin adds them in Settings.") : help}
      error={error ?? groups.error?.message}
      {...chosen}
    />
  );
}
