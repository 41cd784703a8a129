import { useQuery, useQueryClient, type Query } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useParams } from "wouter";
import { api, ApiError } from "../api/client";
import { nodeTypesQuery, type Flow, type FlowDocument, type NodeTypes } from "../api/flow";
import { FlowFrame, Frame } from "../app/Frame";
import { NotFoundPage } from "../app/plainPages";
import { positioned } from "../canvas/scene/positions";
import { t } from "../i18n";
import { ErrorState, Loading, useTitle } from "../kit";
import { Board } from "./Board";
import { useShortcuts } from "./commands/keys";
import { Editor, EditorContext, useDraft, useEditor } from "./editor";
import { usePrefetch } from "./later";
import { Palette } from "./Palette";
import { Popups } from "./Popups";
import { Sidebar } from "./Sidebar";
import { readAgain, readSpot } from "./spot";
import { Actions, Status } from "./TopBar";
import "./designer.css";

export default function DesignerPage() {
  const flowId = Number(useParams().id);
  const queries = useQueryClient();
  // Asked for once each time the page opens. From then on the autosave keeps it current.
  const opened = useQuery({
    queryKey: ["designer", flowId],
    async queryFn() {
      const [flow, types] = await Promise.all([api.get<Flow>(`flows/${flowId}/`), queries.fetchQuery(nodeTypesQuery)]);
      return { flow, types, document: await positioned(flow.document, types) };
    },
    staleTime: Infinity,
    gcTime: 0,
  });
  if (opened.data) return <Designer key={flowId} {...opened.data} />;
  const { error } = opened;
  const missing = error instanceof ApiError && error.status === 404 && error.code !== "in_bin";
  return (
    <Frame>
      {missing ? <NotFoundPage /> : error ? <ErrorState error={error} onRetry={opened.refetch} /> : <Loading />}
    </Frame>
  );
}

const isOfAnotherPage = ({ queryKey }: Query) => queryKey[0] !== "designer";

function Designer({ flow, document, types }: { flow: Flow; document: FlowDocument; types: NodeTypes }) {
  const [editor] = useState(() => new Editor(flow, document, types));
  const queries = useQueryClient();
  useEffect(() => {
    const stop = editor.autosave.watch();
    return () => {
      // The next page may have asked for the flow before its last save.
      void stop().then((wasUnsaved) => {
        if (wasUnsaved) void queries.invalidateQueries({ predicate: isOfAnotherPage });
      });
    };
  }, [editor, queries]);
  useEffect(() => {
    const spot = readSpot(location.search);
    const again = readAgain(location.search);
    if (spot) editor.openSpot(spot);
    if (!editor.editable) return;
    if (again && editor.selection.length > 0) editor.open({ name: "test", again });
    else if (location.search === "?publish") editor.open({ name: "publish" });
    else return;
    history.replaceState(null, "", location.pathname); // or a reload would ask again
  }, [editor]);
  useShortcuts(editor);
  usePrefetch();
  return (
    <EditorContext value={editor}>
      <FlowFrame flowId={flow.id} tab="design" title={<Title />} status={<Status />} actions={<Actions />}>
        <div className="designer">
          {editor.editable && <Palette />}
          <Board />
          <Sidebar />
        </div>
        <Popups />
      </FlowFrame>
    </EditorContext>
  );
}

function Title() {
  const editor = useEditor();
  const name = useDraft((draft) => draft.document.name) || t("Untitled");
  useTitle(name);
  const showSettings = () => {
    editor.select([]);
    editor.focusPanel();
  };
  return (
    <button type="button" className="designer-title truncate" title={t("Flow settings")} onClick={showSettings}>
      {name}
    </button>
  );
}
