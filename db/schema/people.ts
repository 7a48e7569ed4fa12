import { boolean, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import { ROLES } from "@/lib/roles";

// The tables of better-auth. Its `userId` is stored as `person_id`, because `user_id` means a player here.

const record = {
  id: text().primaryKey(),
  createdAt: timestamp({ withTimezone: true }).notNull(),
  updatedAt: timestamp({ withTimezone: true }).notNull(),
};

export const people = shadowboard.table("people", {
  ...record,
  email: text().notNull().unique(),
  role: text({ enum: ROLES }).notNull(),
  name: text().notNull(),
  emailVerified: boolean().notNull(),
  image: text(),
});

const ofPerson = {
  userId: text("person_id")
    .notNull()
    .references(() => people.id, { onDelete: "cascade" }),
};

export const signIns = shadowboard.table("sign_ins", {
  ...record,
  ...ofPerson,
  token: text().notNull().unique(),
  expiresAt: timestamp({ withTimezone: true }).notNull(),
  ipAddress: text(),
  userAgent: text(),
});

export const credentials = shadowboard.table("credentials", {
  ...record,
  ...ofPerson,
  accountId: text().notNull(),
  providerId: text().notNull(),
  password: text(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: timestamp({ withTimezone: true }),
  refreshTokenExpiresAt: timestamp({ withTimezone: true }),
  scope: text(),
});

export const oneTimeLinks = shadowboard.table("one_time_links", {
  ...record,
  identifier: text().notNull().unique(),
  value: text().notNull(),
  expiresAt: timestamp({ withTimezone: true }).notNull(),
});
