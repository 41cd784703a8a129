import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Bookmark, BookmarkCheck } from "lucide-react";
import { api } from "../api/client";
import { t } from "../i18n";
import { IconButton, toast, toastError } from "../kit";

export function useSetAsTest() {
  const client = useQueryClient();
  const change = useMutation({
    mutationFn: ({ runId, saved }: { runId: number; saved: boolean }) =>
      saved ? api.put(`runs/${runId}/as-test/`, {}) : api.delete(`runs/${runId}/as-test/`),
    onSuccess: () => client.invalidateQueries({ queryKey: ["tests"] }),
    onError: toastError,
  });
  return change.mutate;
}

export function SaveAsTest({ runId }: { runId: number }) {
  const setAsTest = useSetAsTest();
  const { data } = useQuery({
    queryKey: ["tests", "run", runId],
    queryFn: () => api.get<{ saved: boolean }>(`runs/${runId}/as-test/`),
  });
  const saved = data?.saved ?? false;
  const onSuccess = () =>
    toast(
      saved
        ? t("This run is no longer a test.")
        : t("Saved. Each draft is now checked against this run before it is published."),
    );
  return (
    <IconButton
      label={t("Save as a test")}
      icon={saved ? BookmarkCheck : Bookmark}
      aria-pressed={saved}
      disabled={!data}
      data-sends
      onClick={() => setAsTest({ runId, saved: !saved }, { onSuccess })}
    />
  );
}
