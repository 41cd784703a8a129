import { useMutation, useQuery } from "@tanstack/react-query";
import { Dialog as Radix } from "radix-ui";
import { useEffect, useRef } from "react";
import { sessionHolder, useMe } from "../api/client";
import { useLapse } from "../api/login";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import "../kit/overlays.css";

const ASK_EVERY_MS = 1000;

/** Hides the page, without closing it, while its requests wait for the user to log in again. */
export function LoginLapse() {
  const { resume } = useLapse();
  return resume && <Asking resume={resume} />;
}

function Asking({ resume }: { resume: () => void }) {
  const { id, username, workspace } = useMe();
  const loginTab = useRef<Window | null>(null);
  const { data: holder } = useQuery({
    queryKey: ["session-holder"],
    queryFn: () => sessionHolder(),
    refetchInterval: ASK_EVERY_MS,
    refetchIntervalInBackground: true,
    gcTime: 0,
  });
  const { mutate: switchBack, isPending } = useMutation({
    mutationFn: () => sessionHolder(workspace.slug),
    onSuccess: (member) => member && (member.id === id ? resume() : location.assign("/")),
  });
  const isElsewhere = holder?.username === username && holder.id !== id;

  useEffect(() => {
    if (holder?.username !== username) return;
    loginTab.current?.close();
    if (holder.id === id) resume();
    else if (!holder.workspaces.some((each) => each.id === workspace.id)) location.assign("/");
    // A login begins in the user's first workspace.
    else if (loginTab.current) switchBack();
  }, [holder, id, username, workspace, resume, switchBack]);

  // Someone else who is logged in is asked to log out first. Without one, that page leads on to the login.
  const logIn = () => (loginTab.current = open("/accounts/logout/"));

  return (
    <Radix.Root open>
      <Radix.Portal>
        <Radix.Overlay className="login-lapse" />
        {/* Not a button but the dialog takes the focus: the user may be in the middle of typing. */}
        <Radix.Content
          role="alertdialog"
          className="dialog"
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            (event.target as HTMLElement).focus();
          }}
        >
          <div className="dialog-heading">
            <Radix.Title>
              {isElsewhere ? t("Another tab has switched workspace") : t("Log in again to go on")}
            </Radix.Title>
            <Radix.Description>
              {isElsewhere
                ? t("This page belongs to {name}. Nothing on it is lost.", { name: workspace.name })
                : t(
                    "Log in as {username}, in a new tab. This page then goes on where it was, and nothing on it is lost.",
                    { username },
                  )}
            </Radix.Description>
          </div>
          <div className="dialog-footer">
            <Button onClick={() => location.assign("/")}>{t("Leave the page")}</Button>

            <Button variant="primary" busy={isPending} onClick={isElsewhere ? () => switchBack() : logIn}>
              {isElsewhere ? t("Switch back") : t("Log in")}
            </Button>
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
