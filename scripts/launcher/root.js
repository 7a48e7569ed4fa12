import { join } from "node:path";

/**
 * A path inside the checkout.
 * @param {string[]} parts
 */
export function inCheckout(...parts) {
  return join(import.meta.dirname, "..", "..", ...parts);
}
