import { useQueryClient } from "@tanstack/react-query";
import { ExternalLink, Pencil, X } from "lucide-react";
import { useEffect, useState } from "react";
import { api } from "../../api/client";
import type { FlowDocument } from "../../api/flow";
import type { Selected } from "../../canvas/FlowView";
import { boundsOf } from "../../canvas/scene/scene";
import { equal } from "../../document/equal";
import { t } from "../../i18n";
import { Button, IconButton, LinkButton, toastError } from "../../kit";
import { runLink } from "../../runs/api";
import { useNames } from "../../runs/names";
import { stopOf } from "../../runs/playback/film";
import { usePlayback } from "../../runs/playback/usePlayback";
import { useNodeStates } from "../../runs/reasoning/useJoins";
import { RunPanel } from "../../runs/RunPanel";
import { Timeline } from "../../runs/Timeline";
import { useDraft, useEditor } from "../editor";
import "./testing.css";

const logicOf = ({ nodes, edges }: FlowDocument) => [nodes.map((node) => ({ ...node, position: undefined })), edges];

/** A test run beside and below the canvas, which it lights. It goes when the draft is no longer what ran. */
export default function TestRun({ runId }: { runId: number }) {
  const editor = useEditor();
  const playback = usePlayback(runId);
  const { edgeStates, current } = playback;
  const [document] = useState(editor.document);
  const nodeStates = useNodeStates(playback, useNames(document));
  const outdated = useDraft(
    (draft) => draft.document !== document && !equal(logicOf(draft.document), logicOf(document)),
  );
  const [part] = useDraft((draft) => draft.selection);
  const selected = part && part.kind !== "note" ? (part as Selected) : null;

  useEffect(() => {
    if (outdated) editor.screen.setState({ runId: undefined });
  }, [editor, outdated]);

  useEffect(() => {
    editor.screen.setState({ film: { nodeStates, edgeStates } });
    return () => editor.screen.setState({ film: undefined });
  }, [editor, nodeStates, edgeStates]);

  // The timeline has just taken part of the canvas.
  useEffect(() => editor.viewport.fitIfReadable(boundsOf(editor.scene)), [editor]);
  const node = (playback.frame === playback.film.frames.length && stopOf(playback.film)?.node) || current?.node;
  useEffect(() => {
    const shape = editor.scene.nodes.get(node ?? "");
    if (shape) editor.viewport.reveal(shape.box);
  }, [editor, node]);

  const queries = useQueryClient();
  const finished = Boolean(playback.film.end);
  useEffect(() => {
    if (!finished) return;
    history.replaceState(null, "", location.pathname); // The address may name an earlier run to take samples from.
    void queries.invalidateQueries({ queryKey: ["samples", editor.flowId] });
  }, [queries, editor, finished]);

  // Breakpoints that are set or cleared from now on reach the run.
  const live = playback.film.length > 0 && !finished;
  useEffect(() => {
    if (!live) return;
    return editor.screen.subscribe((screen, before) => {
      if (screen.breakpoints !== before.breakpoints)
        api.put(`runs/${runId}/breakpoints/`, { nodes: editor.breakpoints }).catch(toastError);
    });
  }, [editor, runId, live]);

  function close() {
    editor.screen.setState({ runId: undefined });
    editor.focusCanvas();
  }

  return (
    <>
      <aside className="side" aria-label={t("Test run")}>
        <header className="row test-heading">
          <h2>{t("Test run")}</h2>
          <span className="push" />
          {selected ? (
            <Button variant="quiet" icon={Pencil} onClick={() => editor.focusPanel()}>
              {t("Edit")}
            </Button>
          ) : (
            <LinkButton variant="quiet" icon={ExternalLink} href={runLink(runId)}>
              {t("Open")}
            </LinkButton>
          )}
          <IconButton icon={X} label={t("Close the test run")} onClick={close} />
        </header>
        <div className="test-body">
          <RunPanel
            playback={playback}
            document={document}
            selected={selected}
            onSelect={(chosen) => editor.select(chosen ? [chosen] : [])}
            onEdit={(spot) => editor.openSpot(spot)}
            onAgain={(again) => editor.open({ name: "test", again })}
            onRetried={(retry) => editor.screen.setState({ runId: retry.id })}
          />
        </div>
      </aside>
      <Timeline playback={playback} document={document} />
    </>
  );
}
