import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleX, Trash2 } from "lucide-react";
import { Link, useLocation } from "wouter";
import { api } from "../api/client";
import { useNodeTypes } from "../api/flow";
import { plural, t } from "../i18n";
import { Button, classes, errorMessage, IconButton, Notice, toast, toastError } from "../kit";
import { runLink } from "../runs/api";
import { backtestLink, useStartBacktest, type Cause, type Way } from "./api";
import { useSetAsTest } from "./SaveAsTest";
import { causeSentence, nameOf } from "./wording";
import "./tally.css";

interface Report {
  /** A test that passes has no cause. */
  results: { run: number; number: number; title: string; cause: Cause | null }[];
  uncovered: Way[];
}

/** The flow's tests, replayed against its saved draft. */
export function useFlowTests(flowId: number) {
  const { data: report, error } = useQuery({
    queryKey: ["tests", "flow", flowId],
    queryFn: () => api.get<Report>(`flows/${flowId}/tests/`),
    gcTime: 0,
  });
  return { report, error, failing: report?.results.filter(({ cause }) => cause) ?? [] };
}

export function FlowTests({ flowId, report, error, failing }: { flowId: number } & ReturnType<typeof useFlowTests>) {
  const { data: types = {} } = useNodeTypes();
  const [setAsTest, start, [, navigate]] = [useSetAsTest(), useStartBacktest(flowId), useLocation()];
  if (error) return <Notice tone="bad">{errorMessage(error)}</Notice>;
  if (!report?.results.length) return null;

  const total = report.results.length;
  const seeWhy = () =>
    start.mutate({ of_tests: true }, { onSuccess: (made) => navigate(backtestLink(made)), onError: toastError });
  const remove = (runId: number) =>
    setAsTest(
      { runId, saved: false },
      { onSuccess: () => toast(t("This run is no longer a test."), { undo: () => setAsTest({ runId, saved: true }) }) },
    );
  return (
    <section className="backtest-offer flow-tests stack" aria-label={t("Tests")}>
      <div className={classes("row", failing.length > 0 ? "bad" : "good")}>
        <b>
          {failing.length > 0 ? <CircleX /> : <CircleCheck />}
          {t("{passed} of {total} tests pass", { passed: total - failing.length, total })}
        </b>
        {failing.length > 0 && (
          <Button size="small" busy={start.isPending} onClick={seeWhy}>
            {t("See why")}
          </Button>
        )}
      </div>
      {failing.map(({ run, number, title, cause }) => (
        <div key={run} className="row">
          <p>
            <Link href={runLink(run)}>{[t("Run {number}", { number }), title].filter(Boolean).join(" · ")}</Link>
            <br />
            {cause && causeSentence(cause, types)}
          </p>
          <IconButton label={t("Remove this test")} icon={Trash2} onClick={() => remove(run)} />
        </div>
      ))}
      {report.uncovered.length > 0 && (
        <details>
          <summary>
            {plural(report.uncovered.length, "{count} edge is taken by no test", "{count} edges are taken by no test")}
          </summary>
          <ul>
            {report.uncovered.map(({ id, from, to }) => (
              <li key={id}>{`${nameOf(from, types)} → ${nameOf(to, types)}`}</li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
