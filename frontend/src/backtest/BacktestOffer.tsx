import { History } from "lucide-react";
import { useState } from "react";
import { t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { Button, errorMessage, LinkButton, Notice, Select } from "../kit";
import { backtestLink, useBacktest, useStartBacktest } from "./api";
import { Tally } from "./Tally";

const SIZES = [100, 500, 1000, 10_000];

/** For the publish dialog, which has saved the draft by the time that it shows this. */
export function BacktestOffer({ flowId }: { flowId: number }) {
  const [last, setLast] = useState("500");
  const start = useStartBacktest(flowId);
  const followed = useBacktest(start.data?.id);
  const [backtest, error] = [followed.data ?? start.data, start.error ?? followed.error];
  return (
    <section className="backtest-offer stack" aria-label={t("Backtest")}>
      <p className="muted">{t("See how past runs would have gone with this draft. Nothing is sent.")}</p>
      <div className="row">
        <Select
          aria-label={t("Runs to replay")}
          value={last}
          onChange={setLast}
          options={SIZES.map((size) => ({
            value: String(size),
            label: t("The last {count} runs", { count: formatNumber(size) }),
          }))}
        />
        <Button icon={History} data-sends onClick={() => start.isPending || start.mutate({ last: Number(last) })}>
          {t("Backtest")}
        </Button>
      </div>
      {error && <Notice tone="bad">{errorMessage(error)}</Notice>}
      {backtest && <Tally backtest={backtest} />}
      {backtest && backtest.groups.length > 0 && (
        <LinkButton href={backtestLink(backtest)}>{t("See which, and why")}</LinkButton>
      )}
    </section>
  );
}
