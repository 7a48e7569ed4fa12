export function totalOf(weights: readonly number[]): number {
  return weights.reduce((sum, weight) => sum + weight, 0);
}

/** Weights as shares of their total: a Dirichlet's mean. */
export function sharesOf(weights: readonly number[]): number[] {
  const total = totalOf(weights);
  return weights.map((weight) => weight / total);
}
