import { Folder, Lock } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { t } from "../i18n";
import { formatAgo } from "../i18n/format";
import { ActionsHeader, Button, Chip, Table } from "../kit";
import { FlowMenu } from "./FlowMenu";
import { HealthStrip } from "./HealthStrip";
import { useHealth, type FlowSummary } from "./queries";

const ROWS_AT_A_TIME = 100;

interface Props {
  flows: FlowSummary[];
  folders: string[];
  showFolders: boolean;
}

export function FlowTable({ flows, folders, showFolders }: Props) {
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  const health = useHealth();
  return (
    <>
      <Table label={t("Flows")}>
        <thead>
          <tr>
            <th>{t("Name")}</th>
            <th className="home-version">{t("Version")}</th>
            <th>{t("Recent runs")}</th>
            <th className="home-when">{t("Edited")}</th>
            <ActionsHeader />
          </tr>
        </thead>
        <tbody>
          {flows.slice(0, rows).map((flow) => (
            <tr key={flow.id} className="home-row">
              <th scope="row" className="home-name">
                <div className="row">
                  <Link href={`/flows/${flow.id}`} className="truncate">
                    {flow.name.trim() || flow.key}
                  </Link>
                  {flow.limited && <Lock size={14} className="muted" role="img" aria-label={t("Limited to groups")} />}
                  {showFolders && flow.folder && (
                    <small className="home-folder">
                      <Folder size={12} />
                      <span className="truncate">{flow.folder}</span>
                    </small>
                  )}
                </div>
                <small className="truncate">{flow.description}</small>
              </th>
              <td className="home-version">
                <Standing flow={flow} />
              </td>
              <td className="home-runs">
                {health.data && <HealthStrip flowId={flow.id} health={health.data.get(flow.id)} />}
                {!health.data && health.error && <small>{t("Could not be loaded")}</small>}
              </td>
              <td className="home-when">
                {formatAgo(flow.updated_at)}
                <small className="truncate">{flow.updated_by}</small>
              </td>
              <td>
                <FlowMenu flow={flow} folders={folders} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {flows.length > rows && <Button onClick={() => setRows(rows + ROWS_AT_A_TIME)}>{t("Show more")}</Button>}
    </>
  );
}

function Standing({ flow: { published, changed } }: { flow: FlowSummary }) {
  if (published === null) return <Chip>{t("Draft")}</Chip>;
  return (
    <>
      <Chip tone="good">{t("Published v{number}", { number: published })}</Chip>
      {changed && <small>{t("Draft has changes")}</small>}
    </>
  );
}
