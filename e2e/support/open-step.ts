import { expect, type Page } from "@playwright/test";

/** A button does nothing until the page's script has loaded. */
export async function openStep(page: Page, label: string) {
  const dialog = page.getByRole("dialog");
  await expect(async () => {
    if (await dialog.isHidden()) await page.getByRole("button", { name: label, exact: true }).click();
    await expect(dialog).toBeVisible({ timeout: 2_000 });
  }).toPass({ timeout: 60_000 });
  return dialog;
}
