import type { Page } from "@playwright/test";
import { PASSWORD } from "@/testing/people";
import { scratchFolder } from "./support/folders";
import { choosePassword, createFirstAdmin, openForm, signIn, submitSignIn } from "./support/sign-in";
import { expect, test } from "./support/test";

const dialogButton = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });

/** Repeats the click until the page's script is there to hear it. */
async function openDialog(page: Page, name: string, row = ""): Promise<void> {
  const within = row ? page.getByRole("row", { name: row }) : page;
  await expect(async () => {
    await within.getByRole("button", { name }).click({ timeout: 2_000 });
    await expect(page.getByRole("dialog")).toBeVisible({ timeout: 2_000 });
  }).toPass();
}

async function shownSecret(page: Page): Promise<string> {
  const secret = await page.getByRole("dialog").locator("pre").innerText();
  await dialogButton(page, "Close").click();
  return secret;
}

test("the first admin adds a colleague, changes their role and removes them", async ({
  page,
  browser,
  game,
  serve,
}) => {
  const app = await serve({ DATABASE_URL: game.url });
  const setupLink = await createFirstAdmin(page, app);
  await page.goto(setupLink);
  await expect(page.getByRole("heading")).toHaveText("This link has been used or has expired");

  await page.goto(`${app.url}/settings`);
  await openDialog(page, "Add a person");
  await page.getByLabel("Email").fill("not an address");
  await dialogButton(page, "Add").click();
  await expect(page.getByLabel("Email")).toHaveAccessibleDescription(/must be an address/i);
  await page.getByLabel("Email").fill(" Designer@Example.com ");
  await dialogButton(page, "Add").click();
  const link = await shownSecret(page);
  await expect(page.getByRole("row", { name: "designer@example.com" })).toContainText("No password");

  const colleague = await browser.newPage();
  await choosePassword(colleague, link);
  expect((await colleague.goto(`${app.url}/settings`))?.status()).toBe(403);
  await expect(colleague.getByText("Your role does not include this page")).toBeVisible();

  await openDialog(page, "Change role", "designer@example.com");
  await page.getByLabel("Role", { exact: true }).selectOption("admin");
  await dialogButton(page, "Save").click();
  await expect(page.getByRole("row", { name: "designer@example.com" })).toContainText("Admin");
  expect((await colleague.reload())?.status()).toBe(200);

  await openDialog(page, "Reset password", "admin@example.com");
  await dialogButton(page, "Reset").click();
  await expect(page.getByRole("dialog")).toContainText("Change your own password");
  await dialogButton(page, "Close").click();
  await openDialog(page, "Reset password", "designer@example.com");
  await dialogButton(page, "Reset").click();
  const resetLink = await shownSecret(page);
  await colleague.reload();
  await expect(colleague).toHaveURL(/sign-in/);
  await choosePassword(colleague, resetLink);

  await openDialog(page, "Remove", "designer@example.com");
  await dialogButton(page, "Remove").click();
  await expect(page.getByTestId("answer")).toHaveText("1 person and 0 tokens have access.");
  await colleague.reload();
  await expect(colleague).toHaveURL(/sign-in/);
  await colleague.close();
});

test("a changed password replaces the old one, and sign-in returns to the page", async ({
  page,
  game,
  serve,
}) => {
  const app = await serve({ DATABASE_URL: game.url });
  await signIn(page, app, "viewer");
  await openForm(page, `${app.url}/account`);
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("a different password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${app.url}/sign-in`);

  await openForm(page, `${app.url}/account?from=a+bookmark`);
  await submitSignIn(page, "viewer@example.com");
  await expect(page.getByText("The email or password is wrong.")).toBeVisible();
  await submitSignIn(page, "viewer@example.com", "a different password");
  await expect(page).toHaveURL(`${app.url}/account?from=a+bookmark`);
});

test("with no proxy, a wrong password counts against the caller's real address", async ({
  page,
  game,
  serve,
}) => {
  const app = await serve({ DATABASE_URL: game.url });
  await page.setExtraHTTPHeaders({ "x-forwarded-for": "192.0.2.1" });
  await openForm(page, `${app.url}/sign-in`);
  await submitSignIn(page, "nobody@example.com");
  await expect(page.getByText("The email or password is wrong.")).toBeVisible();
  expect(await game.query("select address from shadowboard.password_attempts")).toEqual([
    { address: "127.0.0.1" },
  ]);
});

test("the embedded database asks for a sign-in once others can reach it", async ({
  page,
  request,
  serve,
}) => {
  const app = await serve({ SHADOWBOARD_DATA_DIR: scratchFolder() }, ["--no-demo", "--host", "0.0.0.0"]);
  const statusWith = async (token: string) =>
    (
      await request.get(`${app.url}/api/v1/status`, { headers: { authorization: `Bearer ${token}` } })
    ).status();
  expect((await request.get(`${app.url}/api/v1/status`)).status()).toBe(401);

  await createFirstAdmin(page, app);
  await page.goto(`${app.url}/settings`);
  await openDialog(page, "Create a token");
  await page.getByLabel("Name").fill("Monitor");
  await dialogButton(page, "Create").click();
  const token = await shownSecret(page);
  expect(await statusWith(token)).toBe(200);

  await openDialog(page, "Revoke", "Monitor");
  await dialogButton(page, "Revoke").click();
  await expect(page.getByText("There are no tokens.")).toBeVisible();
  expect(await statusWith(token)).toBe(401);
});

test("with no sign-in, other hosts and origins are refused", async ({ request, serve }) => {
  const app = await serve({ SHADOWBOARD_DATA_DIR: scratchFolder() }, ["--no-demo"]);
  const statusWith = async (headers: Record<string, string>) =>
    (await request.get(`${app.url}/settings`, { headers })).status();
  expect(await statusWith({})).toBe(200);
  expect(await statusWith({ host: "other.example.com" })).toBe(403);
  expect(await statusWith({ origin: "https://other.example.com" })).toBe(403);
});
