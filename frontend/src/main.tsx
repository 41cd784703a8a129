import { setNonce } from "get-nonce";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "./kit/tokens.css";
import "./kit/base.css";
import { App } from "./app/App";
import { cspNonce } from "./app/nonce";
import { applyTheme, savedTheme } from "./app/theme";
import { loadLanguage } from "./i18n";
import { preferredLanguage } from "./i18n/preference";
import { tameDoubleClicks } from "./kit/doubleClicks";
import { guardLeaving } from "./kit/leaving";

applyTheme(savedTheme());
tameDoubleClicks();
guardLeaving();
setNonce(cspNonce());
// The language comes first: a page translates its fixed texts as its code loads.
void loadLanguage(preferredLanguage()).then(() => {
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
});
