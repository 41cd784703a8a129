import { t } from "../i18n";
import { toast } from "./toast";

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("Copied"));
  } catch {
    // Browsers give the clipboard only to HTTPS and localhost.
    toast(t("The browser did not allow copying. Select the text and copy it yourself."), { failure: true });
  }
}
