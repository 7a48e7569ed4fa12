export function quotient(sum: number, count: number): number | null {
  return count === 0 ? null : sum / count;
}
