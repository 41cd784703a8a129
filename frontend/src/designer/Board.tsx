import { Ellipsis } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useState, type PointerEvent } from "react";
import { Canvas } from "../canvas/Canvas";
import type { Viewport } from "../canvas/drawing/Viewport";
import type { Overlay } from "../canvas/marks";
import { followPointer } from "../canvas/pointer";
import { findShape, sceneInMotion, sceneOf } from "../canvas/scene/scene";
import { wordingOf } from "../canvas/scene/wording";
import { t } from "../i18n";
import { IconButton, Menu, MenuSeparator } from "../kit";
import { usePins } from "../runs/debug/pins";
import { useFullNames } from "../people/fullNames";
import { CommandButton, CommandItem } from "./commands/CommandButton";
import { COMMANDS } from "./commands/commands";
import { onCanvasKey } from "./commands/keys";
import { useDraft, useEditor, useSaving, useScreen } from "./editor";
import { onPress } from "./gestures/press";
import { dragMarquee } from "./gestures/select";
import { SketchLayer } from "./gestures/SketchLayer";
import { Presence } from "./saving/Presence";
import { SaveNotice } from "./saving/SaveStatus";

function Toolbar() {
  return (
    <div className="board-tools float" role="group" aria-label={t("Canvas tools")}>
      <CommandButton command={COMMANDS.undo} iconOnly />
      <CommandButton command={COMMANDS.redo} iconOnly />
      <CommandButton command={COMMANDS.tidy} />
      <CommandButton command={COMMANDS.note}>{t("Note")}</CommandButton>
      <CommandButton command={COMMANDS.find} iconOnly />
      <Menu align="start" trigger={<IconButton icon={Ellipsis} label={t("More")} />}>
        <CommandItem command={COMMANDS.picture} />
        <CommandItem command={COMMANDS.export} />
        <MenuSeparator />
        <CommandItem command={COMMANDS.commands} />
        <CommandItem command={COMMANDS.shortcuts} />
      </Menu>
    </div>
  );
}

/** The canvas of the designer. It draws the store, with a gesture under way or a test run laid over it. */
export function Board() {
  const editor = useEditor();
  const { types, editable } = editor;
  const [viewport, setViewport] = useState<Viewport>();
  const document = useDraft((draft) => draft.document);
  const selection = useDraft((draft) => draft.selection);
  const problems = useSaving((saving) => saving.flow.problems);
  const sketch = useScreen((screen) => screen.sketch);
  const sought = useScreen((screen) => screen.sought);
  const film = useScreen((screen) => screen.film);
  const breakpoints = useScreen((screen) => screen.breakpoints);
  const pins = usePins(editor.flowId);
  const { preview, held, target } = sketch ?? {};

  const names = useFullNames(document, types);
  const wording = useMemo(() => wordingOf(document, types, names), [document, types, names]);
  const scene = useMemo(() => sceneOf(document, types, wording), [document, types, wording]);
  const inMotion = useMemo(
    () => preview && sceneInMotion(scene, preview(document), types, wording, held),
    [scene, preview, held, document, types, wording],
  );
  const overlay = useMemo(
    (): Overlay => ({ selection, problems, target, breakpoints, pinned: pins.map(({ node }) => node), ...film }),
    [selection, problems, target, breakpoints, pins, film],
  );

  useLayoutEffect(() => viewport && editor.drawn(viewport, scene), [editor, viewport, scene]);
  useEffect(() => {
    const shape = sought && findShape(scene, sought);
    if (!shape) return;
    viewport?.seek(shape.kind === "edge" ? (shape.caption ?? shape.box) : shape.box);
    editor.screen.setState({ sought: undefined });
  }, [editor, viewport, scene, sought]);

  // Before LogicFlow sees the press and begins to pan.
  function onPointerDownCapture(event: PointerEvent) {
    if (!event.shiftKey || !(event.target as Element).matches("svg")) return;
    event.stopPropagation();
    dragMarquee(editor, event.nativeEvent);
  }

  return (
    <div className="board">
      <Canvas
        scene={scene}
        inMotion={inMotion}
        overlay={overlay}
        types={types}
        editable={editable}
        onReady={setViewport}
        onPress={(press) => onPress(editor, press)}
        onBlankPress={(event) => followPointer(event, { onClick: () => editor.select([]) })}
        surface={{
          onPointerDownCapture,
          onKeyDown: (event) => onCanvasKey(editor, event),
          onDoubleClick: () => selection.length > 0 && editor.focusPanel(),
        }}
      >
        <Toolbar />
        <Presence />
        {editable && document.nodes.length < 2 && (
          <p className="board-hint">
            {t("Drag a node here from the left, or click the dot under a node to add the next one.")}
          </p>
        )}
      </Canvas>
      <SaveNotice />
      {sketch && viewport && <SketchLayer sketch={sketch} viewport={viewport} />}
    </div>
  );
}
