/** A long computation that pauses often, so that its caller can let other work in between. */
export type Steps<Result> = Generator<void, Result, void>;
