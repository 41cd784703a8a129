import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";
import { api, can, type Paged } from "../api/client";
import { useNodeTypes, type Flow, type FlowDocument, type NodeTypes } from "../api/flow";
import { plural, t } from "../i18n";
import { Button, Dialog, ErrorState, Loading, Page, toastError } from "../kit";
import { useNewFlow } from "./queries";
import { Thumbnail } from "./Thumbnail";
import "./gallery.css";

const FlowView = lazy(async () => ({ default: (await import("../canvas/FlowView")).FlowView }));

interface Template {
  id: string;
  document: FlowDocument;
}

export default function GalleryPage() {
  const types = useNodeTypes();
  const gallery = useQuery({ queryKey: ["gallery"], queryFn: () => api.get<Paged<Template>>("gallery/") });
  const failed = [gallery, types].find(({ data, error }) => error && !data);
  return (
    <Page title={t("Gallery")} description={t("Take a template, try it, then make it your own.")}>
      {failed ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : gallery.data && types.data ? (
        <ul className="gallery">
          {gallery.data.results.map((template) => (
            <Card key={template.id} template={template} types={types.data} />
          ))}
        </ul>
      ) : (
        <Loading />
      )}
    </Page>
  );
}

function Card({ template: { id, document }, types }: { template: Template; types: NodeTypes }) {
  const [previewing, setPreviewing] = useState(false);
  const creation = useNewFlow(() => api.post<Flow>(`gallery/${id}/`));
  const take = (variant: "plain" | "primary") =>
    can("edit") && (
      <Button
        variant={variant}
        busy={creation.isPending}
        onClick={() => creation.mutate(undefined, { onError: toastError })}
      >
        {t("Use this template")}
      </Button>
    );
  return (
    <li className="gallery-card">
      <button
        type="button"
        className="gallery-picture"
        aria-label={t("Preview {name}", { name: document.name })}
        onClick={() => setPreviewing(true)}
      >
        <Thumbnail document={document} types={types} />
      </button>
      <h2>{document.name}</h2>
      <p>{document.description}</p>
      <div className="row">
        <small>{plural(document.nodes.length, "{count} node", "{count} nodes")}</small>
        <Button variant="quiet" className="push" onClick={() => setPreviewing(true)}>
          {t("Preview")}
        </Button>
        {take("plain")}
      </div>
      <Dialog
        wide
        open={previewing}
        onOpenChange={setPreviewing}
        title={document.name}
        description={document.description}
        footer={take("primary")}
      >
        <div className="gallery-preview">
          <Suspense fallback={<Loading />}>
            <FlowView document={document} />
          </Suspense>
        </div>
      </Dialog>
    </li>
  );
}
