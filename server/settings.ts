import { resolve } from "node:path";
import { IANAZone } from "luxon";
import { z } from "zod";
import { parseInput } from "@/lib/parse-input";

const postgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host:5432/database");

const environment = z.object({
  DATABASE_URL: postgresUrl.optional(),
  DATABASE_REPLICA_URL: postgresUrl.optional(),
  SHADOWBOARD_DATA_DIR: z.string().default(".shadowboard"),
  SHADOWBOARD_TIME_ZONE: z
    .string()
    .refine(IANAZone.isValidZone, "must be a time zone such as UTC or America/New_York")
    .default("UTC"),
});

export type Settings = {
  databaseUrl: string | undefined;
  replicaUrl: string | undefined;
  dataDir: string;
  timeZone: string;
};

export function readSettings(variables: Record<string, string | undefined>): Settings {
  const set = parseInput(
    environment,
    Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  );
  return {
    databaseUrl: set.DATABASE_URL,
    replicaUrl: set.DATABASE_REPLICA_URL,
    dataDir: resolve(set.SHADOWBOARD_DATA_DIR),
    timeZone: set.SHADOWBOARD_TIME_ZONE,
  };
}
