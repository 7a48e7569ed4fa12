/** One value of a state document. Absent is normal: sections arrive phase by phase. */
export type Reading<Value> =
  { status: "present"; value: Value } | { status: "absent" } | { status: "damaged"; why: string };

export const ABSENT: Reading<never> = { status: "absent" };

export function present<Value>(value: Value): Reading<Value> {
  return { status: "present", value };
}

export function damaged(why: string): Reading<never> {
  return { status: "damaged", why };
}

export function valueOrNull<Value>(reading: Reading<Value>): Value | null {
  return reading.status === "present" ? reading.value : null;
}

export function mapReading<Value, Result>(
  reading: Reading<Value>,
  convert: (value: Value) => Result,
): Reading<Result> {
  return reading.status === "present" ? present(convert(reading.value)) : reading;
}
