import { boolean, text } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

/** Where the embedded database's game rows came from. No row: it is empty, or the database is the game's own. */
export const dataset = shadowboard.table("dataset", {
  singleton: boolean().primaryKey().default(true),
  origin: text({ enum: ["demo", "import"] }).notNull(),
});
