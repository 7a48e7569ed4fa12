import { DrizzleQueryError } from "drizzle-orm";
import { isUserError, UserError } from "@/lib/errors";

const UNREACHABLE = "Check the host and port in DATABASE_URL, and that Postgres is running.";
const UNTRUSTED =
  "Download the provider's CA certificate (on Supabase, from the project's database settings), and add sslmode=verify-full&sslrootcert=<path to that file> to the query of DATABASE_URL.";
const CREDENTIALS = "Check the user and password in DATABASE_URL.";
const TRY_AGAIN = "Try again in a moment.";

const EXPLANATIONS: { matches: RegExp; problem: string; fix: string }[] = [
  {
    matches: /^ERR_TLS_CERT_ALTNAME_INVALID/,
    problem: "The database's certificate is for another host",
    fix: "Use the host name that the certificate gives in DATABASE_URL.",
  },
  {
    matches: /^\w*(CERT|UNABLE_TO_VERIFY)/,
    problem: "The database's certificate is not trusted",
    fix: UNTRUSTED,
  },
  {
    matches: /^(ENOENT|EACCES) .*\.(crt|cer|pem|key)'$/,
    problem: "Cannot read a certificate file",
    fix: "Check the paths after sslrootcert, sslcert and sslkey in DATABASE_URL.",
  },
  {
    matches: /does not support SSL/,
    problem: "The database does not offer TLS",
    fix: "Turn TLS on there or, on a network that you trust, put sslmode=disable in the query of DATABASE_URL.",
  },
  {
    matches: /^28000 .*pg_hba\.conf/,
    problem: "The database does not admit this connection",
    fix: "If it requires TLS, add sslmode=verify-full to DATABASE_URL. Otherwise admit this host and role in pg_hba.conf.",
  },
  {
    matches: /^ERR_INVALID_URL|^ URI malformed/,
    problem: "DATABASE_URL is not a valid URL",
    fix: "Check the port, and percent-encode characters such as #, / and ? in the password.",
  },
  {
    matches: /^XX000 .*SSL connection is required/,
    problem: "The pooler requires TLS",
    fix: "Put sslmode=verify-full in the query of DATABASE_URL.",
  },
  {
    matches: /^XX000 .*(tenant.*not found|no tenant identifier)/i,
    problem: "The pooler does not know this user",
    fix: "On Supabase's pooler the user in DATABASE_URL is <role>.<project-ref>, and the host is the one that the project shows.",
  },
  {
    matches: /^(ENOTFOUND|ENODATA) .*\.supabase\.co$|^E(NET|HOST)UNREACH connect \w+ [\da-f]*:[\da-f]*:/,
    problem: "Cannot reach the database",
    fix: `${UNREACHABLE} A host that has only an IPv6 address, as Supabase's direct one does, needs IPv6 here; its pooler does not.`,
  },
  {
    matches:
      /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOENT connect)|connection timeout|^55000 .*accepting connections/,
    problem: "Cannot reach the database",
    fix: UNREACHABLE,
  },
  { matches: /^28|^ SASL/, problem: "The database refused the sign-in", fix: CREDENTIALS },
  { matches: /^3D000/, problem: "No such database", fix: "Check the database name in DATABASE_URL." },
  {
    // Postgres, our own pool, Supavisor and PgBouncer.
    matches:
      /^53300|timeout exceeded when trying|^XX000 .*(max ?client|unable to check out)|^08P01 (no more connections|query_wait_timeout)/i,
    problem: "The database is busy",
    fix: TRY_AGAIN,
  },
  {
    matches: /^(ECONNRESET|EPIPE|08|25P03|57P0)|Connection terminated|not queryable|no answer in time/,
    problem: "The connection to the database was lost",
    fix: TRY_AGAIN,
  },
  { matches: /^57014/, problem: "A query ran past its time limit", fix: TRY_AGAIN },
  { matches: /^(40001|40P01)/, problem: "A query collided with other work on the database", fix: TRY_AGAIN },
  {
    matches: /^25006|^0A000 .*during recovery/,
    problem: "The database is read-only",
    fix: "DATABASE_URL must name the primary; a standby goes in DATABASE_REPLICA_URL.",
  },
  { matches: /^53100/, problem: "The database's disk is full", fix: "Free some space there." },
  {
    matches: /^42501/,
    problem: "The database role lacks a right",
    fix: "`shadowboard doctor` prints the SQL that grants it.",
  },
  {
    matches: /^(42P01|42703)/,
    problem: "A table or column is missing",
    fix: "`shadowboard doctor` says how to restore it.",
  },
  {
    matches: /^XX000/,
    problem: "The database or its pooler failed",
    fix: "Try again in a moment. If it goes on, their logs have the cause.",
  },
];

/** The SQLSTATE or system code behind a failure, if it has one. */
export function failureCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && typeof error.code === "string" ? error.code : failureCode(error.cause);
}

/** Turns the failures that an operator can fix into a message with the fix. */
export function explainFailure(thrown: unknown): unknown {
  // Drizzle's wrapper quotes the parameters, which may be player data.
  const error = thrown instanceof DrizzleQueryError ? thrown.cause : thrown;
  if (!(error instanceof Error) || isUserError(error)) return error;
  const code = failureCode(error) ?? "";
  const known = EXPLANATIONS.find(({ matches }) => matches.test(`${code} ${error.message}`));
  if (!known) return error;
  return new UserError(`${known.problem} (${error.message || code}). ${known.fix}`, 503, { cause: error });
}
