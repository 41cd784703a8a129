import { Ban, CircleX, Clock, Flag, Send } from "lucide-react";
import { Link } from "wouter";
import { can } from "../api/client";
import { t } from "../i18n";
import { formatDateTime } from "../i18n/format";
import { Chip, Empty } from "../kit";
import { OTHERS_MS, type Request } from "./api";
import { Listing } from "./Listing";
import { Stages } from "./Stages";

export function Requests() {
  const empty = (
    <Empty icon={Send} title={t("You have made no requests")}>
      {t("What you send from a form, or for someone to approve, can be followed here.")}
    </Empty>
  );
  return (
    <Listing<Request> path="requests/?limit=20" refetchInterval={OTHERS_MS} empty={empty}>
      {(request) => <Progress request={request} />}
    </Listing>
  );
}

function Progress({ request }: { request: Request }) {
  const { id, number, flow_name, title, created_at, status, stages } = request;
  return (
    <article className="request" aria-label={[flow_name, title].filter(Boolean).join(": ")}>
      <div className="inbox-row">
        <span className="inbox-row-text">
          <b>{can("read") ? <Link href={`/runs/${id}`}>{flow_name}</Link> : flow_name}</b>
          <small>
            {[t("No. {number}", { number }), title, formatDateTime(created_at)].filter(Boolean).join(" · ")}
          </small>
        </span>
        <Outcome request={request} />
      </div>
      {stages.length > 0 && <Stages stages={stages} />}
      {status === "failed" && (
        <p className="muted">
          {t("A fault has stopped it. Do not send it again: whoever looks after this flow can carry it on.")}
        </p>
      )}
    </article>
  );
}

/** A run that ends at "Rejected" has succeeded too, so an ending is never shown as good news. */
function Outcome({ request: { status, outcome } }: { request: Request }) {
  if (status === "succeeded") return <Chip icon={Flag}>{outcome ?? t("Finished")}</Chip>;
  if (status === "cancelled") return <Chip icon={Ban}>{t("Cancelled")}</Chip>;
  return status === "failed" ? (
    <Chip tone="bad" icon={CircleX}>
      {t("Stopped")}
    </Chip>
  ) : (
    <Chip tone="accent" icon={Clock}>
      {t("Under way")}
    </Chip>
  );
}
