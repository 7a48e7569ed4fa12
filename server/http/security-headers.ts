import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

const FIXED_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

function contentPolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    // In development, React rebuilds the server's call stacks with eval.
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ""}`,
    // Charts and popovers are positioned by style attributes, and charts are saved through blob images.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export function addSecurityHeaders(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  const nonce = randomBytes(16).toString("base64");
  const policy = contentPolicy(nonce, dev);
  // Next finds the nonce for its own scripts in the request's policy.
  Object.assign(request.headers, { "content-security-policy": policy, "x-nonce": nonce });
  response.setHeader("content-security-policy", policy);
  for (const [name, value] of Object.entries(FIXED_HEADERS)) response.setHeader(name, value);
  if (request.headers["x-forwarded-proto"] === "https")
    response.setHeader("strict-transport-security", "max-age=31536000");
}
