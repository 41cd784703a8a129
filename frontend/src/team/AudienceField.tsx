import { t } from "../i18n";
import { Segmented } from "../kit";
import { GroupChecklist } from "./GroupChecklist";

interface Props {
  /** Null is the whole workspace. */
  value: string[] | null;
  onChange: (value: string[] | null) => void;
  /** If given, only these groups can be chosen. */
  allowed?: string[];
  staysLimited?: boolean;
  help: string;
  error?: string;
}

export function AudienceField({ value, onChange, allowed, staysLimited, help, error }: Props) {
  const isClosed = (name: string) => allowed !== undefined && !allowed.includes(name) && !value?.includes(name);
  return (
    <>
      <div>
        <Segmented
          label={t("Open to")}
          value={value ? "groups" : "all"}
          options={[
            { value: "all", label: t("The whole workspace"), disabled: staysLimited },
            { value: "groups", label: t("Only some groups") },
          ]}
          onChange={(chosen) => onChange(chosen === "all" ? null : (value ?? []))}
        />
      </div>
      {value && <GroupChecklist value={value} onChange={onChange} isClosed={isClosed} help={help} error={error} />}
    </>
  );
}
