import { refresh } from "next/cache";
import type { z } from "zod";
import { authorize, type Session } from "@/app/_guards/authorize";
import { type Action, FieldError } from "@/lib/action-result";
import { isUserError } from "@/lib/errors";
import type { Role } from "@/lib/roles";

const CHECK_FIELDS = "Check the marked fields.";

/** A server action is a public endpoint, so each one checks the role and its input here. */
export function guardAction<Schema extends z.ZodType, Value = undefined>(
  role: Role,
  schema: Schema,
  act: (input: z.output<Schema>, session: Session) => Promise<Value>,
): Action<z.input<Schema>, Value> {
  return async (input) => {
    try {
      const session = await authorize(role);
      const parsed = schema.safeParse(input);
      if (!parsed.success) {
        const fields = Object.fromEntries(
          parsed.error.issues.map(({ path, message }) => [path.join("."), message]),
        );
        return { ok: false, message: fields[""] ?? CHECK_FIELDS, fields };
      }
      const value = await act(parsed.data, session);
      refresh();
      return { ok: true, value };
    } catch (error) {
      if (error instanceof FieldError)
        return { ok: false, message: CHECK_FIELDS, fields: { [error.field]: error.message } };
      if (isUserError(error)) return { ok: false, message: error.message, fields: {} };
      throw error;
    }
  };
}
