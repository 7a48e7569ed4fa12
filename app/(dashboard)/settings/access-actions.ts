"use server";

import { guardAction } from "@/app/_guards/action";
import { personChoice, personInput, roleChange } from "@/lib/access/people";
import { tokenChoice, tokenInput } from "@/lib/access/tokens";
import * as people from "@/server/access/people";
import * as tokens from "@/server/access/tokens";

export const addPerson = guardAction("admin", personInput, (person, { context, actor }) =>
  people.addPerson(context, actor.name, person),
);

export const setRole = guardAction("admin", roleChange, (person, { context, actor }) =>
  people.setRole(context, actor.name, person),
);

export const resetPassword = guardAction("admin", personChoice, ({ email }, { context, actor }) =>
  people.resetPassword(context, actor.name, email),
);

export const removePerson = guardAction("admin", personChoice, ({ email }, { context, actor }) =>
  people.removePerson(context, actor.name, email),
);

export const createToken = guardAction("admin", tokenInput, (token, { context, actor }) =>
  tokens.createToken(context, actor.name, token),
);

export const revokeToken = guardAction("admin", tokenChoice, ({ id }, { context, actor }) =>
  tokens.revokeToken(context, actor.name, id),
);
