/** An error whose message names a cause and a fix, and is safe to show to the person who asked. */
export class UserError extends Error {
  override readonly name = "UserError";

  constructor(
    message: string,
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 429 | 503 = 400,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** By name, because the pages and the command are bundled apart and each has its own class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "UserError";
}

/** Refuses a form that rests on something which has changed since it was opened. */
export function staleForm(change: string): UserError {
  return new UserError(
    `${change}. This try was not saved. Close this form, look again and reopen it: the text that you wrote is kept.`,
    409,
  );
}
