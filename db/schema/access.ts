import { boolean, integer, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import { TOKEN_ROLES } from "@/lib/roles";

/** One row, generated at first use, so that every instance signs cookies alike and nothing has a default. */
export const cookieSecret = shadowboard.table("cookie_secret", {
  singleton: boolean().primaryKey().default(true),
  secret: text().notNull(),
});

export const tokens = shadowboard.table("tokens", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  digest: text().notNull().unique(),
  name: text().notNull(),
  role: text({ enum: TOKEN_ROLES }).notNull(),
  createdBy: text().notNull(),
  createdAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

/** Recent password guesses that have not turned out right. */
export const passwordAttempts = shadowboard.table("password_attempts", {
  id: uuid().primaryKey().defaultRandom(),
  emailDigest: text().notNull(),
  address: text().notNull(),
  at: timestamp({ withTimezone: true }).notNull(),
});
