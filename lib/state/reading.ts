/** One value of a state document. Absent is normal: sections arrive phase by phase. */
export type Parsed<Value> =
  { status: "present"; value: Value } | { status: "absent" } | { status: "damaged"; why: string };

export const ABSENT: Parsed<never> = { status: "absent" };

export function present<Value>(value: Value): Parsed<Value> {
  return { status: "present", value };
}

export function damaged(why: string): Parsed<never> {
  return { status: "damaged", why };
}

export function valueOrNull<Value>(reading: Parsed<Value>): Value | null {
  return reading.status === "present" ? reading.value : null;
}

export function mapReading<Value, Result>(
  reading: Parsed<Value>,
  convert: (value: Value) => Result,
): Parsed<Result> {
  return reading.status === "present" ? present(convert(reading.value)) : reading;
}
