/** Throws the API's own message when it refuses. */
export async function fetchJson<Body>(url: string, signal: AbortSignal): Promise<Body> {
  const response = await fetch(url, { signal });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered with status ${response.status}.`);
}
