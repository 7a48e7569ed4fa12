import { z } from "zod";
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from "@/lib/access/sign-in-rules";
import { ROLES, type Role } from "@/lib/roles";

export type Person = { id: string; email: string; role: Role; hasPassword: boolean };

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.email("must be an address like name@example.com").max(254, "is too long"));

export const role = z.enum(ROLES, `must be one of ${ROLES.join(", ")}`);

export const password = z.string().max(LONGEST_PASSWORD, `must have at most ${LONGEST_PASSWORD} characters`);

export const newPassword = password.min(
  SHORTEST_PASSWORD,
  `must have at least ${SHORTEST_PASSWORD} characters`,
);

export const personInput = z.object({ email, role });
export type PersonInput = z.output<typeof personInput>;

/** `basedOn` is the role that the form showed. */
export const roleChange = personInput.extend({ basedOn: role.optional() });
export type RoleChange = z.output<typeof roleChange>;

export const personChoice = personInput.pick({ email: true });
export type PersonChoice = z.output<typeof personChoice>;
