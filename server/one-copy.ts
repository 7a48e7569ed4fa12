import { type Context, shared } from "@/server/context";

type Report<Arguments extends unknown[], Result> = (context: Context, ...rest: Arguments) => Result;

/**
 * The pages, the API and the jobs are bundled apart, and the engine optimises each copy of a function only
 * once it has run often. This makes them all call the copy that was called first.
 */
export function oneCopy<Arguments extends unknown[], Result>(
  name: string,
  report: Report<Arguments, Result>,
): Report<Arguments, Result> {
  return (context, ...rest) => shared(context, `code of ${name}`, () => report)(context, ...rest);
}
