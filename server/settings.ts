import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { IANAZone } from "luxon";
import { z } from "zod";
import { isLoopback } from "@/lib/access/hosts";
import type { SingleSignOn } from "@/lib/access/single-sign-on";
import { UserError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";

export const DEFAULT_PORT = 3000;

const DEFAULT_MEMORY_MB = 450;
const LEAST_MEMORY_MB = 200;
const MEMORY = `must be a whole number of megabytes, ${LEAST_MEMORY_MB} or more`;

const postgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host:5432/database");

const webUrl = z.url({ protocol: /^https?$/, error: "must be an http or https address" });

const template = (placeholder: string): z.ZodType<string> =>
  webUrl.refine((url) => url.includes(placeholder), `must contain ${placeholder}`);

const origin = webUrl
  .transform((url) => new URL(url))
  .refine((url) => url.href === `${url.origin}/`, "must have no path, like https://shadowboard.example.com")
  .transform((url) => url.origin);

const environment = z.object({
  DATABASE_URL: postgresUrl.optional(),
  DATABASE_REPLICA_URL: postgresUrl.optional(),
  SHADOWBOARD_DATA_DIR: z.string().optional(),
  SHADOWBOARD_MEMORY_MB: z.coerce
    .number(MEMORY)
    .int(MEMORY)
    .min(LEAST_MEMORY_MB, MEMORY)
    .default(DEFAULT_MEMORY_MB),
  SHADOWBOARD_TIME_ZONE: z
    .string()
    .refine(IANAZone.isValidZone, "must be a time zone such as UTC or America/New_York")
    .default("UTC"),
  SHADOWBOARD_PUBLIC_URL: origin.optional(),
  SHADOWBOARD_PLAYER_URL: template("{player}").optional(),
  SHADOWBOARD_MESSAGE_URL: template("{message}").optional(),
  SHADOWBOARD_OIDC_ISSUER: webUrl
    .refine((url) => url.startsWith("https:") || isLoopback(url), "must be an https address")
    .transform((url) => url.replace(/\/$/, ""))
    .optional(),
  SHADOWBOARD_OIDC_CLIENT_ID: z.string().optional(),
  SHADOWBOARD_OIDC_CLIENT_SECRET: z.string().optional(),
  SHADOWBOARD_OIDC_DOMAINS: z
    .string()
    .transform((text) =>
      text
        .toLowerCase()
        .split(",")
        .map((domain) => domain.trim()),
    )
    .refine(
      (domains) => domains.every((domain) => z.regexes.domain.test(domain)),
      "must list domains, like example.com,example.org",
    )
    .optional(),
});

export type Settings = {
  databaseUrl: string | undefined;
  replicaUrl: string | undefined;
  dataDir: string;
  /** Where processes keep their copies of the log. */
  copiesDir: string;
  /** What the copy may hold in memory. */
  memoryMb: number;
  /** A log with fewer rows than this is quicker to ask without rollups. */
  rollUpFrom: number;
  timeZone: string;
  /** Where people reach the dashboard, with no trailing slash. */
  publicUrl: string | undefined;
  /** Templates for links into the game's admin tool. */
  playerUrl: string | undefined;
  messageUrl: string | undefined;
  /** False only for the embedded database when nobody else can reach it. */
  needsSignIn: boolean;
  singleSignOn: SingleSignOn | undefined;
  /** What to type for `shadowboard`, going by how this process was started. */
  command: string;
};

function singleSignOnOf(set: z.output<typeof environment>): SingleSignOn | undefined {
  const {
    SHADOWBOARD_OIDC_ISSUER: issuer,
    SHADOWBOARD_OIDC_CLIENT_ID: clientId,
    SHADOWBOARD_OIDC_CLIENT_SECRET: clientSecret,
    SHADOWBOARD_OIDC_DOMAINS: domains,
  } = set;
  if (issuer && clientId && clientSecret) return { issuer, clientId, clientSecret, domains: domains ?? [] };
  if (!(issuer || clientId || clientSecret || domains)) return undefined;
  throw new UserError(
    "Single sign-on needs all of SHADOWBOARD_OIDC_ISSUER, SHADOWBOARD_OIDC_CLIENT_ID and SHADOWBOARD_OIDC_CLIENT_SECRET.",
  );
}

function commandOf(script = ""): string {
  if (basename(dirname(script)) === "scripts") return "npm run -s cli --";
  if (basename(dirname(script)) === ".bin") return "npx shadowboard";
  return basename(script) === "shadowboard.js" ? `node ${relative(".", script)}` : "shadowboard";
}

export function readSettings(variables: Record<string, string | undefined>): Settings {
  const set = parseInput(
    environment,
    Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  );
  const dataDir = resolve(set.SHADOWBOARD_DATA_DIR ?? ".shadowboard");
  // Beside a real database, no player's data lands in the working folder unless someone says so.
  const isTemporary = set.DATABASE_URL && !set.SHADOWBOARD_DATA_DIR;
  return {
    databaseUrl: set.DATABASE_URL,
    replicaUrl: set.DATABASE_REPLICA_URL,
    dataDir,
    copiesDir: isTemporary
      ? join(tmpdir(), `shadowboard-${process.getuid?.() ?? "copies"}`)
      : join(dataDir, "copies"),
    memoryMb: set.SHADOWBOARD_MEMORY_MB,
    rollUpFrom: 100_000,
    timeZone: set.SHADOWBOARD_TIME_ZONE,
    publicUrl: set.SHADOWBOARD_PUBLIC_URL,
    playerUrl: set.SHADOWBOARD_PLAYER_URL,
    messageUrl: set.SHADOWBOARD_MESSAGE_URL,
    singleSignOn: singleSignOnOf(set),
    command: commandOf(process.argv[1]),
    needsSignIn: Boolean(set.DATABASE_URL) || !isLoopback(set.SHADOWBOARD_PUBLIC_URL ?? "http://localhost"),
  };
}
