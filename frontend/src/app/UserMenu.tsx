import { KeyRound, LogOut } from "lucide-react";
import { useRef, useState, type SyntheticEvent } from "react";
import { csrfToken, useMe } from "../api/client";
import { language, t } from "../i18n";
import { chooseLanguage, LANGUAGES } from "../i18n/preference";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "../kit/Menu";
import { roleName } from "../team/roles";
import { switchWorkspace } from "../team/workspaces";
import { chooseTheme, savedTheme } from "./theme";

/** As late as can be: each login changes it. */
function addToken({ currentTarget }: SyntheticEvent<HTMLFormElement>) {
  currentTarget.querySelector("input")!.value = csrfToken();
}

export function UserMenu() {
  const me = useMe();
  const [theme, setTheme] = useState(savedTheme);
  const logOut = useRef<HTMLFormElement>(null);
  const [initial] = me.name.toUpperCase();
  return (
    <>
      <Menu
        trigger={
          <button className="avatar" aria-label={t("Account of {name}", { name: me.name })}>
            {initial}
          </button>
        }
      >
        <div className="user-card">
          <b>{me.name}</b>
          <small>
            {roleName(me.role)} · {me.workspace.name}
          </small>
        </div>
        {me.workspaces.length > 1 && (
          <MenuChoice
            label={t("Workspace")}
            value={me.workspace.slug}
            options={me.workspaces.map(({ slug, name }) => ({ value: slug, label: name }))}
            onChange={switchWorkspace}
          />
        )}
        <MenuChoice
          label={t("Theme")}
          value={theme}
          options={[
            { value: "system", label: t("Same as the system") },
            { value: "light", label: t("Light") },
            { value: "dark", label: t("Dark") },
          ]}
          onChange={(chosen) => {
            chooseTheme(chosen);
            setTheme(chosen);
          }}
        />
        <MenuChoice
          label={t("Language")}
          value={language()}
          options={(["en", "zh-hans"] as const).map((value) => ({ value, label: LANGUAGES[value] }))}
          onChange={chooseLanguage}
        />
        <MenuSeparator />
        {me.has_password && (
          <MenuItem icon={KeyRound} onSelect={() => location.assign("/accounts/password/")}>
            {t("Change password")}
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onSelect={() => logOut.current?.requestSubmit()}>
          {t("Log out")}
        </MenuItem>
      </Menu>
      <form ref={logOut} method="post" action="/accounts/logout/" hidden onSubmit={addToken}>
        <input type="hidden" name="csrfmiddlewaretoken" />
      </form>
    </>
  );
}
