import { and, eq, gt, isNotNull, lt, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { credentials, oneTimeLinks, people, signIns } from "@/db/schema/people";
import type { Person } from "@/lib/access/people";
import type { Actor, Role } from "@/lib/roles";

export function selectPeople(tx: Tx, email?: string): Promise<Person[]> {
  return tx
    .select({
      id: people.id,
      email: people.email,
      role: people.role,
      hasPassword: isNotNull(credentials.password).mapWith(Boolean),
    })
    .from(people)
    .leftJoin(credentials, eq(credentials.userId, people.id))
    .where(email === undefined ? undefined : eq(people.email, email))
    .orderBy(people.email);
}

export async function signedInActor(tx: Tx, signInId: string): Promise<Actor | undefined> {
  const [actor] = await tx
    .select({ id: people.id, name: people.email, role: people.role })
    .from(signIns)
    .innerJoin(people, eq(people.id, signIns.userId))
    .where(and(eq(signIns.id, signInId), gt(signIns.expiresAt, sql`now()`)));
  return actor;
}

export async function hasAdmin(tx: Tx): Promise<boolean> {
  return (await tx.$count(people, eq(people.role, "admin"))) > 0;
}

export async function updateRole(tx: Tx, personId: string, role: Role): Promise<void> {
  await tx.update(people).set({ role }).where(eq(people.id, personId));
}

export async function deletePerson(tx: Tx, personId: string): Promise<void> {
  await tx.delete(people).where(eq(people.id, personId));
}

/** Ends the person's password and sessions. */
export async function deleteCredentials(tx: Tx, personId: string): Promise<void> {
  await tx.delete(credentials).where(eq(credentials.userId, personId));
  await tx.delete(signIns).where(eq(signIns.userId, personId));
}

/** Holds the person until the transaction ends, so that a password that was just checked cannot outlive its reset. */
export async function lockPerson(tx: Tx, email: string): Promise<void> {
  await tx.select({ id: people.id }).from(people).where(eq(people.email, email)).for("update");
}

export async function deleteLinksTo(tx: Tx, target: string): Promise<void> {
  await tx.delete(oneTimeLinks).where(eq(oneTimeLinks.value, target));
}

export async function deleteExpiredSignIns(tx: Tx): Promise<void> {
  await tx.delete(signIns).where(lt(signIns.expiresAt, sql`now()`));
}
