/** The audit log's actions in words. An action is `kind.deed`. */
import { t } from "../../i18n";

interface Kind {
  label: string;
  deeds: Record<string, string>;
}

export const KINDS: Record<string, Kind> = {
  flow: {
    label: t("Flows"),
    deeds: {
      created: t("Created a flow"),
      edited: t("Edited a draft"),
      published: t("Published a flow"),
      rolled_back: t("Rolled a flow back"),
      moved: t("Moved a flow"),
      deleted: t("Moved a flow to the bin"),
      undeleted: t("Took a flow out of the bin"),
      access_changed: t("Changed a flow's groups or owner"),
    },
  },
  run: {
    label: t("Runs"),
    deeds: {
      cancelled: t("Cancelled a run"),
      paused: t("Paused a run"),
      resumed: t("Resumed a run"),
      retried: t("Retried a run"),
      variable_changed: t("Changed a value in a run"),
      saved_as_test: t("Saved a run as a test"),
      removed_as_test: t("Removed a test"),
    },
  },
  approval: {
    label: t("Approvals"),
    deeds: { decided: t("Decided a request"), reassigned: t("Reassigned a request") },
  },
  batch: { label: t("Batches"), deeds: { started: t("Started a batch"), cancelled: t("Cancelled a batch") } },
  trigger: {
    label: t("Triggers"),
    deeds: {
      created: t("Added a trigger"),
      changed: t("Changed a trigger"),
      rekeyed: t("Gave a trigger a new address"),
      deleted: t("Deleted a trigger"),
    },
  },
  member: {
    label: t("Members"),
    deeds: {
      added: t("Added a member"),
      invited: t("Made an invitation link"),
      joined: t("Joined the workspace"),
      changed: t("Changed a member"),
      removed: t("Removed a member"),
      password_changed: t("Changed a password"),
      reset_link_made: t("Made a link to reset a password"),
      sign_on_linked: t("Began to use single sign-on"),
    },
  },
  login: { label: t("Logins"), deeds: { succeeded: t("Logged in"), failed: t("Was refused: wrong password") } },
  group: {
    label: t("Groups"),
    deeds: { created: t("Added a group"), changed: t("Changed who is in a group"), deleted: t("Deleted a group") },
  },
  token: { label: t("API tokens"), deeds: { created: t("Made a token"), revoked: t("Revoked a token") } },
  credential: {
    label: t("Credentials"),
    deeds: {
      created: t("Added a credential"),
      changed: t("Changed a credential"),
      secret_replaced: t("Replaced a credential's secret"),
      access_changed: t("Changed a credential's groups"),
      deleted: t("Deleted a credential"),
    },
  },
  knowledge: {
    label: t("Knowledge bases"),
    deeds: {
      created: t("Added a knowledge base"),
      renamed: t("Renamed a knowledge base"),
      deleted: t("Deleted a knowledge base"),
      restored: t("Restored a knowledge base"),
    },
  },
  document: {
    label: t("Documents"),
    deeds: { added: t("Added a document"), deleted: t("Deleted a document"), restored: t("Restored a document") },
  },
  memory: { label: t("Memory"), deeds: { forgotten: t("Made a flow forget") } },
  workspace: {
    label: t("Workspace"),
    deeds: { created: t("Created the workspace"), changed: t("Renamed the workspace") },
  },
  values: { label: t("Workspace values"), deeds: { changed: t("Changed workspace values") } },
  calendar: { label: t("Calendar"), deeds: { changed: t("Changed the calendar") } },
  limits: { label: t("Limits"), deeds: { changed: t("Changed a limit") } },
  quota: { label: t("Quotas"), deeds: { changed: t("Changed a quota") } },
  retention: { label: t("Retention"), deeds: { changed: t("Changed how long runs are kept") } },
  breaker: { label: t("Breakers"), deeds: { reset: t("Reset a breaker") } },
};

/** Their fields were named by users. */
export const WITH_OWN_NAMES = ["values.changed", "run.variable_changed"];

export function actionInWords(action: string): string {
  const [kind = "", deed = ""] = action.split(".");
  return KINDS[kind]?.deeds[deed] ?? action;
}
