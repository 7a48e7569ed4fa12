import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import type { GameDatabase } from "@/testing/game-database";
import type { App, startApp } from "@/testing/start-app";
import { signIn } from "./sign-in";

export const panel = (page: Page, title: string) => page.getByRole("region", { name: title, exact: true });

export const stat = (page: Page, label: string) => page.locator(`[data-stat="${label}"]`);

/** The first whole number in a text. */
export function countIn(text: string | null): number {
  return Number(/\d[\d,]*/.exec(text ?? "")?.[0].replaceAll(",", ""));
}

/** Serves a game's database to a signed-in viewer, and returns once its whole log has been read. */
export async function viewGame(
  page: Page,
  serve: typeof startApp,
  game: GameDatabase,
  environment = {},
): Promise<App> {
  const app = await serve({ DATABASE_URL: game.url, ...environment });
  await signIn(page, app, "viewer");
  const status = async () => (await page.request.get(`${app.url}/api/v1/status`)).json();
  await expect.poll(status, { timeout: 60_000 }).toMatchObject({ backfill: null });
  return app;
}

export async function choose(panel: Locator, option: string): Promise<void> {
  await panel.getByRole("button", { name: /^Options for/ }).click();
  await panel.getByText(option, { exact: true }).click();
}

export async function download(panel: Locator, format: "CSV" | "PNG") {
  const [file] = await Promise.all([
    panel.page().waitForEvent("download"),
    choose(panel, `Download ${format}`),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function downloadRows(panel: Locator): Promise<Record<string, string>[]> {
  return parse((await download(panel, "CSV")).bytes, { bom: true, columns: true });
}

/** Moves the pointer to a place in a panel's chart, given in fractions of its width and height. */
export async function pointAt(panel: Locator, x: number, y = 0.5): Promise<void> {
  const plot = panel.getByTestId("plot");
  await plot.scrollIntoViewIfNeeded();
  const box = (await plot.boundingBox())!;
  await panel.page().mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 3 });
}

export async function expectAccessible(page: Page): Promise<void> {
  // After a navigation, the title arrives a moment later than the page.
  await expect(page).toHaveTitle(/\S/);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

/** A button does nothing until the page's script has loaded. */
export async function openDialog(page: Page, name: string | RegExp) {
  const button = page.getByRole("button", { name });
  const isWired = () => button.evaluate((node) => Object.keys(node).some((key) => key.startsWith("__react")));
  await expect.poll(isWired).toBe(true);
  await button.click();
  return page.getByRole("dialog");
}
