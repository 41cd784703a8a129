/**
 * Keeps the store and the saved draft in step. Every save is a three-way merge on the server, from the document
 * that my edits began with, so it never overwrites someone else's and is safe to send twice.
 */
import { createStore } from "zustand";
import { api, ApiError } from "../../api/client";
import type { Flow, FlowDocument, NodeTypes } from "../../api/flow";
import { positioned, withPositions } from "../../canvas/scene/positions";
import { normalised } from "../../document/normalise";
import type { DraftStore } from "../../document/store";
import { t } from "../../i18n";
import { errorMessage, toast } from "../../kit";
import type { Backups } from "./backups";
import type { Clash } from "./conflicts";

const QUIET_MS = 400;
const RETRY_MS = 3000;
/** Refusals that may not happen again. */
const PASSING = ["stale_revision", "server_error"];

export interface Saving {
  /** As the server last told it: its problems, and what is published. */
  flow: Flow;
  status: "saved" | "saving" | "offline" | "refused" | "conflict";
  refusal?: string;
  clash?: Clash;
}

export class Autosave {
  readonly state;
  private base: FlowDocument;
  /** The revision that `base` is. Unknown while the server has merged in edits that the store lacks. */
  private baseRevision: number | undefined;
  /** The store's document when it last had nothing to save. */
  private clean: FlowDocument | undefined;
  private unconfirmed: FlowDocument | undefined;
  private newestRevision: number;
  private queue = Promise.resolve();
  private timer: number | undefined;
  private watching = false;

  /** A reader has no `backups`: it only follows the saves of others. */
  constructor(
    flow: Flow,
    private readonly store: DraftStore,
    private readonly types: NodeTypes,
    private readonly backups?: Backups,
  ) {
    this.state = createStore<Saving>(() => ({ flow, status: "saved" }));
    this.base = flow.document;
    this.baseRevision = this.newestRevision = flow.revision;
    this.clean = this.document;
  }

  private get document() {
    return this.store.getState().document;
  }

  private get dirty() {
    return this.document !== this.clean || this.unconfirmed !== undefined;
  }

  private get behind() {
    return this.baseRevision === undefined || this.baseRevision < this.newestRevision;
  }

  private get path() {
    return `flows/${this.state.getState().flow.id}/`;
  }

  /** Saves after each edit until the returned function is called, which saves once more and says if it had to. */
  watch(): () => Promise<boolean> {
    const listening = new AbortController();
    const { signal } = listening;
    const leave = () => {
      this.backUp();
      return this.sync();
    };
    addEventListener("online", () => void this.sync(), { signal });
    addEventListener("beforeunload", (event) => this.backUp() || event.preventDefault(), { signal });
    document.addEventListener("visibilitychange", leave, { signal });
    const unsubscribe = this.store.subscribe((now, before) => {
      if (now.document === before.document) return;
      if (this.dirty && this.state.getState().status === "saved") this.state.setState({ status: "saving" });
      this.syncIn(QUIET_MS);
    });
    this.watching = true;
    void this.sync();
    return async () => {
      const { dirty } = this;
      this.watching = false;
      listening.abort();
      unsubscribe();
      await leave();
      return dirty;
    };
  }

  /** Someone saved: this tab, or another. */
  heardOf(revision: number): void {
    this.newestRevision = revision;
    if (!this.dirty || this.state.getState().status === "offline") void this.sync();
  }

  /** Saves now. Throws, saying why, unless the server then has everything. */
  async flush(): Promise<Flow> {
    do await this.sync();
    while (this.state.getState().status === "saving");
    const { flow, status, refusal } = this.state.getState();
    if (status !== "saved") throw new Error(refusal);
    return flow;
  }

  /** Ends a conflict: the merge, in which their side won, is edited to what the user chose. */
  settle({ theirs, merged }: Clash, choose: (merged: FlowDocument) => FlowDocument): void {
    this.clean = undefined;
    this.base = theirs.document;
    this.baseRevision = theirs.revision;
    this.state.setState({ flow: theirs, status: "saving", clash: undefined });
    this.store.getState().receive(withPositions(normalised(merged), this.types));
    this.store.getState().edit((document) => withPositions(choose(document), this.types));
    void this.sync();
  }

  published(version: number): void {
    this.state.setState(({ flow }) => ({ flow: { ...flow, published: version, changed: false } }));
  }

  /** Who can see a flow decides which credentials and other flows it may use. */
  async accessChanged(): Promise<void> {
    const { limited, problems } = await api.get<Flow>(this.path);
    this.state.setState(({ flow }) => ({ flow: { ...flow, limited, problems } }));
  }

  private backUp(): boolean {
    const { base, unconfirmed, document } = this;
    return !this.dirty || !this.backups || this.backups.keep({ base, unconfirmed, document });
  }

  private syncIn(ms: number): void {
    clearTimeout(this.timer);
    if (this.watching) this.timer = window.setTimeout(() => void this.sync(), ms);
  }

  /** One exchange with the server at a time. */
  sync(): Promise<void> {
    clearTimeout(this.timer);
    return (this.queue = this.queue.then(() => this.exchange().catch((error: unknown) => this.failed(error))));
  }

  private async exchange(): Promise<void> {
    if (!this.dirty) this.recover();
    const beforeFetching = this.document;
    if (this.dirty) await this.save();
    else if (this.behind) await this.adopt(await api.get<Flow>(this.path), beforeFetching);

    this.state.setState({ status: this.dirty ? "saving" : "saved", refusal: undefined, clash: undefined });
    if (!this.dirty) this.backups?.drop();
    if (this.dirty || this.recover() || this.behind) this.syncIn(QUIET_MS);
  }

  /** Takes up the edits that a closed tab could not save. */
  private recover(): boolean {
    const unsaved = this.watching ? this.backups?.inherit() : undefined;
    if (!unsaved) return false;
    ({ base: this.base, unconfirmed: this.unconfirmed } = unsaved);
    this.baseRevision = this.clean = undefined;
    this.store.getState().receive(unsaved.document);
    toast(t("Your unsaved changes from last time are back."));
    return true;
  }

  private async save(): Promise<void> {
    // A save whose answer was lost goes again as it was. Later edits would otherwise clash with it.
    const sent = (this.unconfirmed ??= this.document);
    const flow = await api.post<Flow>(`${this.path}merge/`, { base: this.base, document: sent });
    const nobodyElse = this.baseRevision === flow.revision - 1;
    this.base = this.clean = sent;
    this.unconfirmed = undefined;
    this.baseRevision = nobodyElse ? flow.revision : undefined;
    if (nobodyElse) this.state.setState({ flow });
    else await this.adopt(flow, sent);
  }

  /** Shows the server's draft, unless the user has edited since `expected`; the next save merges the two then. */
  private async adopt(flow: Flow, expected: FlowDocument): Promise<void> {
    const document = await positioned(flow.document, this.types);
    this.state.setState({ flow });
    if (this.document !== expected) return;
    this.base = flow.document;
    this.baseRevision = flow.revision;
    this.clean = document;
    this.store.getState().receive(document);
  }

  private failed(error: unknown): void {
    const refusal = errorMessage(error);
    const answered =
      error instanceof ApiError && error.status >= 400 && error.status < 500 && !PASSING.includes(error.code);
    const superseded = answered && this.dirty && this.unconfirmed !== this.document;
    if (answered) this.unconfirmed = undefined;
    this.backUp();
    if (superseded) return this.syncIn(0);
    if (!answered) this.syncIn(RETRY_MS);
    const clash = answered && error.code === "conflict" ? (error.body as unknown as Clash) : undefined;
    this.state.setState({ status: clash ? "conflict" : answered ? "refused" : "offline", refusal, clash });
  }
}
