/** What every server action returns. `fields` holds errors by the input's dotted path. */
export type ActionResult<Value = undefined> =
  { ok: true; value: Value } | { ok: false; message: string; fields: Record<string, string> };

export type Action<Input, Value = undefined> = (input: Input) => Promise<ActionResult<Value>>;

/** Thrown inside an action to put a message at one field. */
export class FieldError extends Error {
  override readonly name = "FieldError";

  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}
