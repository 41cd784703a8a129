import { Maximize, Minus, Plus } from "lucide-react";
import { memo, useSyncExternalStore } from "react";
import { t } from "../i18n";
import { Button, IconButton, Tooltip } from "../kit";
import type { Viewport } from "./drawing/Viewport";
import { boundsOf, type Scene } from "./scene/scene";

export const ZoomControls = memo(function ZoomControls({ scene, viewport }: { scene: Scene; viewport: Viewport }) {
  const scale = useSyncExternalStore(viewport.subscribe, () => viewport.view().scale);
  return (
    <div className="canvas-zoom float" role="group" aria-label={t("Zoom")}>
      <IconButton icon={Minus} label={t("Zoom out")} onClick={viewport.zoomOut} />
      <Tooltip content={t("Actual size")}>
        <Button variant="quiet" className="canvas-zoom-level" onClick={() => viewport.zoomTo(1)}>
          {Math.round(scale * 100)}%
        </Button>
      </Tooltip>
      <IconButton icon={Plus} label={t("Zoom in")} onClick={viewport.zoomIn} />
      <IconButton icon={Maximize} label={t("Show the whole flow")} onClick={() => viewport.fit(boundsOf(scene))} />
    </div>
  );
});
