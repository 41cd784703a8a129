/** Edits that the server does not have yet are kept in the browser, so that closing the tab loses nothing. */

import type { FlowDocument } from "../../api/flow";
import { parseJson, stringifyJson } from "../../api/json";
import { currentUser } from "../../api/me";

export interface Unsaved {
  /** What the edits began from. */
  base: FlowDocument;
  /** What was sent without an answer. The server may have it. */
  unconfirmed?: FlowDocument;
  document: FlowDocument;
}

export class Backups {
  private readonly own: string;
  /** The keys that other tabs had left when this one opened. */
  private readonly left: string[];

  constructor(flowId: number, tab: string) {
    const prefix = `unsaved ${flowId} ${currentUser().username} `;
    this.own = prefix + tab;
    this.left = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  }

  /** False if the browser has no room. */
  keep(unsaved: Unsaved): boolean {
    try {
      localStorage.setItem(this.own, stringifyJson(unsaved));
      return true;
    } catch {
      return false;
    }
  }

  drop(): void {
    localStorage.removeItem(this.own);
  }

  /** Makes another tab's backup this tab's own. */
  inherit(): Unsaved | undefined {
    for (let key = this.left.shift(); key; key = this.left.shift()) {
      const text = localStorage.getItem(key);
      if (text === null) continue;
      localStorage.removeItem(key);
      localStorage.setItem(this.own, text);
      return parseJson<Unsaved>(text);
    }
    return undefined;
  }
}
