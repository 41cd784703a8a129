export type Ability = "read" | "run" | "edit" | "audit" | "admin";
export type Role = "admin" | "editor" | "operator" | "auditor" | "member";

export interface Workspace {
  id: number;
  slug: string;
  name: string;
}

export interface Me {
  /** Of the member. */
  id: number;
  username: string;
  name: string;
  has_password: boolean;
  role: Role;
  abilities: Ability[];
  superuser: boolean;
  workspace: Workspace;
  workspaces: Workspace[];
}

let me: Me | undefined;

/** The server writes the user into the page, and switching workspace loads a new page. */
export function currentUser(): Me {
  return (me ??= JSON.parse(document.getElementById("me")!.textContent) as Me);
}

/** At a public form nobody is signed in. */
export const isSignedIn = () => Boolean(currentUser());

export function can(ability: Ability): boolean {
  return currentUser().abilities.includes(ability);
}
