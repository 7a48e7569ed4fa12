import { type Context, shared } from "@/server/context";

/** Runs `work` once all earlier work of that name has ended, so that twenty pages do not each load the same thing. */
export function inTurn<Result>(context: Context, name: string, work: () => Promise<Result>): Promise<Result> {
  const queue = shared(context, `turns to ${name}`, () => ({ last: Promise.resolve() }));
  const result = queue.last.then(work);
  const ignore = (): void => {};
  queue.last = result.then(ignore, ignore);
  return result;
}
