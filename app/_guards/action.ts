import { refresh } from "next/cache";
import type { z } from "zod";
import { authorize, type Session, strangersContext } from "@/app/_guards/authorize";
import { type Action, FieldError } from "@/lib/action-result";
import { isUserError } from "@/lib/errors";
import type { Role } from "@/lib/roles";
import type { Context } from "@/server/context";

const CHECK_FIELDS = "Check the marked fields.";

function checkedAction<Schema extends z.ZodType, Caller, Value>(
  admit: () => Promise<Caller>,
  schema: Schema,
  act: (input: z.output<Schema>, caller: Caller) => Promise<Value>,
): Action<z.input<Schema>, Value> {
  return async (input) => {
    try {
      const caller = await admit();
      const parsed = schema.safeParse(input);
      if (!parsed.success) {
        const fields = Object.fromEntries(
          parsed.error.issues.map(({ path, message }) => [path.join("."), message]),
        );
        return { ok: false, message: fields[""] ?? CHECK_FIELDS, fields };
      }
      const value = await act(parsed.data, caller);
      refresh();
      return { ok: true, value };
    } catch (error) {
      if (error instanceof FieldError)
        return { ok: false, message: CHECK_FIELDS, fields: { [error.field]: error.message } };
      if (!isUserError(error)) throw error;
      // After a conflict, the page behind the form shows what has changed.
      if (error.status === 409) refresh();
      return { ok: false, message: error.message, fields: {} };
    }
  };
}

/** A server action is a public endpoint, so each one checks the role and its input here. */
export function guardAction<Schema extends z.ZodType, Value = undefined>(
  role: Role,
  schema: Schema,
  act: (input: z.output<Schema>, session: Session) => Promise<Value>,
): Action<z.input<Schema>, Value> {
  return checkedAction(() => authorize(role, "write"), schema, act);
}

/** For the actions by which a stranger proves who they are. */
export function strangersAction<Schema extends z.ZodType>(
  schema: Schema,
  act: (input: z.output<Schema>, context: Context) => Promise<undefined>,
): Action<z.input<Schema>> {
  return checkedAction(strangersContext, schema, act);
}
