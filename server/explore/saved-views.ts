import { parse } from "node:querystring";
import { recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { deleteView, insertView, listViews } from "@/db/explore/saved-views";
import { FieldError } from "@/lib/action-result";
import { UserError } from "@/lib/errors";
import { parseExploreQuery } from "@/lib/explore/question";
import { MAX_SAVED_VIEWS, type NewView, type SavedView } from "@/lib/explore/saved-view";
import type { Actor } from "@/lib/roles";
import { viewHref } from "@/lib/view";
import type { Context } from "@/server/context";
import { knownMeasures, measureNamed } from "@/server/explore/measure-by";

export function readSavedViews({ db }: Context): Promise<SavedView[]> {
  return db.read("saved views", listViews);
}

/** A saved view is never overwritten. Saving the same one again changes nothing. */
export async function saveView(context: Context, actor: Actor, { name, query }: NewView): Promise<undefined> {
  const parsed = parseExploreQuery({ ...parse(query) });
  measureNamed(await knownMeasures(context), parsed.measure);
  const href = viewHref("/explore", parsed);
  await context.db.write("save view", async (tx) => {
    await lock(tx, "saved views");
    const views = await listViews(tx);
    const namesake = views.find((view) => view.name.toLowerCase() === name.toLowerCase());
    if (namesake?.href === href) return;
    if (namesake) throw new FieldError("name", `${namesake.author} has saved another view under this name`);
    if (views.length >= MAX_SAVED_VIEWS)
      throw new UserError(`There can be at most ${MAX_SAVED_VIEWS} saved views. Remove one first.`);
    const id = await insertView(tx, { name, href, author: actor.name, savedAt: new Date(context.now()) });
    await recordAudit(tx, {
      actor: actor.name,
      action: "view.save",
      subject: `view:${id}`,
      reason: "",
      after: { name, href },
    });
  });
}

export async function removeView(context: Context, actor: Actor, id: number): Promise<undefined> {
  await context.db.write("remove view", async (tx) => {
    const removed = await deleteView(tx, id);
    if (!removed) return;
    const before = { name: removed.name, href: removed.href };
    await recordAudit(tx, {
      actor: actor.name,
      action: "view.remove",
      subject: `view:${id}`,
      reason: "",
      before,
    });
  });
}
