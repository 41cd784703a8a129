import { useParams, useSearchParams } from "wouter";
import { useNodeTypes, type NodeTypes } from "../api/flow";
import { FlowFrame } from "../app/Frame";
import { t } from "../i18n";
import { ErrorState, Loading, Select, useTitle } from "../kit";
import { Comparison } from "./Comparison";
import { useHistory, type History, type Point } from "./queries";
import { VersionActions } from "./VersionActions";
import { pointName, VersionList } from "./VersionList";
import "./versions.css";

export default function VersionsPage() {
  const flowId = Number(useParams().id);
  const history = useHistory(flowId);
  const types = useNodeTypes();
  const name = history.data?.flow.name;
  const failed = [history, types].find((query) => query.error);
  useTitle(name ? t("Versions of {name}", { name }) : t("Versions"));
  return (
    <FlowFrame flowId={flowId} tab="versions" title={name ?? t("Versions")}>
      {history.data && types.data ? (
        <Versions history={history.data} types={types.data} />
      ) : failed ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : (
        <Loading />
      )}
    </FlowFrame>
  );
}

/** The address holds both sides, so that a comparison can be sent to a colleague. */
function Versions({ history, types }: { history: History; types: NodeTypes }) {
  const { flow, versions } = history;
  const [parameters, setParameters] = useSearchParams();
  const points: Point[] = ["draft", ...versions.map(({ version }) => version)];
  const named = (name: string) => points.find((point) => String(point) === parameters.get(name));

  const shown = named("version") ?? (flow.changed ? "draft" : (flow.published ?? "draft"));
  const against = named("against") ?? points[points.indexOf(shown) + 1] ?? shown;
  const options = points.map((point) => ({
    value: String(point),
    label: point === shown ? t("Nothing") : pointName(point),
  }));

  return (
    <div className="versions">
      <VersionList history={history} shown={shown} />
      <Comparison flow={flow} types={types} shown={shown} against={against}>
        <h2>{pointName(shown)}</h2>
        <VersionActions history={history} shown={shown} />
        {versions.length > 0 && (
          <label className="versions-against">
            {t("Compared with")}
            <Select
              value={String(against)}
              options={options}
              onChange={(chosen) => setParameters({ version: String(shown), against: chosen }, { replace: true })}
            />
          </label>
        )}
      </Comparison>
    </div>
  );
}
