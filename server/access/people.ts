import type { Auth } from "better-auth";
import {
  deleteCredentials,
  deletePerson,
  hasAdmin,
  lockPerson,
  selectPeople,
  updateRole,
} from "@/db/access/people";
import { recordAccessChange } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import type { Person, PersonInput, RoleChange } from "@/lib/access/people";
import { staleForm, UserError } from "@/lib/errors";
import { issuePasswordLink, passwordPath } from "@/server/access/links";
import { withAuth } from "@/server/access/with-auth";
import type { Context } from "@/server/context";

export function listPeople({ db }: Context): Promise<Person[]> {
  return db.read("list people", (tx) => selectPeople(tx));
}

/** Returns the token of the link at which they choose a password. */
export async function invite(
  auth: Auth,
  tx: Tx,
  actor: string,
  { email, role }: PersonInput,
): Promise<string> {
  await lock(tx, "people");
  const [existing] = await selectPeople(tx, email);
  if (existing) throw new UserError(`${email} has been added already, as ${existing.role}.`, 409);
  const { internalAdapter } = await auth.$context;
  const { id } = await internalAdapter.createUser({ email, role, name: email }, { method: "admin" });
  await recordAccessChange(tx, { actor, action: "person.add", subject: `person:${email}`, after: { role } });
  return issuePasswordLink(auth, tx, id);
}

/** Returns the path of the link at which they choose a password. */
export async function addPerson(context: Context, actor: string, person: PersonInput): Promise<string> {
  return passwordPath(
    await withAuth(context, "write", "add person", (auth, tx) => invite(auth, tx, actor, person)),
  );
}

/** Changes take turns, so that two admins cannot each remove the other. */
function changePerson<Result>(
  context: Context,
  { email, ...entry }: { email: string; actor: string; action: string; after?: unknown },
  change: (auth: Auth, tx: Tx, personId: string) => Promise<Result>,
): Promise<Result> {
  return withAuth(context, "write", entry.action, async (auth, tx) => {
    await lock(tx, "people");
    await lockPerson(tx, email);
    const [person] = await selectPeople(tx, email);
    if (!person) throw new UserError(`Nobody here has the address ${email}.`, 404);
    const result = await change(auth, tx, person.id);
    if (person.role === "admin" && !(await hasAdmin(tx)))
      throw new UserError(`${email} is the only admin. Make someone else an admin first.`, 409);
    await recordAccessChange(tx, { ...entry, subject: `person:${email}`, before: { role: person.role } });
    return result;
  });
}

export function setRole(
  context: Context,
  actor: string,
  { email, role, basedOn }: RoleChange,
): Promise<void> {
  const entry = { email, actor, action: "person.set_role", after: { role } };
  return changePerson(context, entry, async (_auth, tx, id) => {
    const [person] = await selectPeople(tx, email);
    if (basedOn && person?.role !== basedOn)
      throw staleForm(`${email} has been made ${person?.role} meanwhile`);
    await updateRole(tx, id, role);
  });
}

export function removePerson(context: Context, actor: string, email: string): Promise<void> {
  return changePerson(context, { email, actor, action: "person.remove" }, (_auth, tx, id) =>
    deletePerson(tx, id),
  );
}

/** Ends the person's password and sessions at once, and returns the path of a new link. */
export async function resetPassword(context: Context, actor: string, email: string): Promise<string> {
  // They would be signed out before they saw the link.
  if (actor === email) throw new UserError("Change your own password under Account.", 409);
  return changePerson(context, { email, actor, action: "person.reset_password" }, async (auth, tx, id) => {
    await deleteCredentials(tx, id);
    return passwordPath(await issuePasswordLink(auth, tx, id));
  });
}
