import { z } from "zod";
import { ordinal, writtenText } from "@/lib/input-fields";

export const MAX_SAVED_VIEWS = 200;

export type SavedView = { id: number; name: string; href: string; author: string };

export const newViewSchema = z.object({
  name: writtenText(100).min(1, "give the view a name"),
  /** The part of the address after its question mark. */
  query: writtenText(8_000),
});
export type NewView = z.input<typeof newViewSchema>;

export const viewRemovalSchema = z.object({ id: ordinal });
export type ViewRemoval = z.input<typeof viewRemovalSchema>;
