import { customType, pgSchema } from "drizzle-orm/pg-core";

/** Kept out of `db/schema`, so that migrations never create it: our role may own it without being able to. */
export const shadowboard = pgSchema("shadowboard");

export const bytea = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });
