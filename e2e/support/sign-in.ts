import { expect, type Page } from "@playwright/test";
import type { Role } from "@/lib/roles";
import { PASSWORD } from "@/testing/people";
import { runCli } from "@/testing/run-cli";
import type { App } from "@/testing/start-app";

/** A form does nothing until its script has loaded. */
export async function openForm(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction(() =>
    Object.keys(document.querySelector("form") ?? {}).some((key) => key.startsWith("__react")),
  );
}

export async function choosePassword(page: Page, link: string, password = PASSWORD): Promise<void> {
  await openForm(page, link);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await expect(page).not.toHaveURL(/set-password/);
}

export async function submitSignIn(page: Page, email: string, password = PASSWORD): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

/** Signs the page in as <role>@example.com, who is added the first time. The app must be on a DATABASE_URL. */
export async function signIn(page: Page, app: App, role: Role, email = `${role}@example.com`): Promise<void> {
  await page.goto("about:blank");
  await page.context().clearCookies();
  const environment = { ...app.environment, SHADOWBOARD_PUBLIC_URL: app.url };
  const added = await runCli(["user", "add", email, "--role", role], environment);
  if (added.code === 0) return choosePassword(page, added.stdout.trim());
  expect(added.stderr).toContain("added already");
  await openForm(page, `${app.url}/sign-in`);
  await submitSignIn(page, email);
  await expect(page).not.toHaveURL(/sign-in/);
}

/** Follows the link that the server printed, and returns it. */
export async function createFirstAdmin(page: Page, app: Pick<App, "output">): Promise<string> {
  const [link = "no link was printed"] = /\S+\/setup\?token=\w+/.exec(app.output()) ?? [];
  await openForm(page, link);
  await page.getByLabel("Email").fill("admin@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create admin" }).click();
  await expect(page).not.toHaveURL(/setup/);
  return link;
}
