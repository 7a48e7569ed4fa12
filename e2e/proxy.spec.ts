import { readFileSync } from "node:fs";
import { inCheckout } from "@/scripts/launcher/root.js";
import { freePort } from "@/testing/postgres-server";
import { NGINX, startNginx } from "./support/nginx";
import { createFirstAdmin, openForm, submitSignIn } from "./support/sign-in";
import { expect, test } from "./support/test";

const EXAMPLE = readFileSync(inCheckout("deploy", "nginx.conf"), "utf8");
const CONFIGURATIONS = {
  "the example configuration": EXAMPLE,
  "a proxy that forwards no headers": EXAMPLE.replace(/proxy_set_header .*/g, ""),
};

test.use({ ignoreHTTPSErrors: true });
test.skip(!NGINX && !process.env.CI, "needs nginx");

for (const [name, serverBlock] of Object.entries(CONFIGURATIONS)) {
  test(`links, actions and secure cookies work behind ${name}`, async ({ page, game, serve }) => {
    const port = await freePort();
    const publicUrl = `https://localhost:${port}`;
    const app = await serve({ DATABASE_URL: game.url, SHADOWBOARD_PUBLIC_URL: publicUrl });
    const stopNginx = startNginx(serverBlock, port, app.url);
    try {
      await expect(async () => expect(await page.request.get(`${publicUrl}/api/health`)).toBeOK()).toPass();
      await createFirstAdmin(page, app);
      await expect(page).toHaveURL(`${publicUrl}/`);
      expect(await page.context().cookies()).toMatchObject([
        { secure: true, httpOnly: true, sameSite: "Lax" },
      ]);

      await page.getByRole("button", { name: "Sign out" }).click();
      await expect(page).toHaveURL(`${publicUrl}/sign-in`);
      await openForm(page, `${publicUrl}/settings`);
      await submitSignIn(page, "admin@example.com");
      await expect(page).toHaveURL(`${publicUrl}/settings`);
      expect((await page.reload())?.headers()).toHaveProperty("strict-transport-security");
    } finally {
      await page.close();
      await stopNginx();
    }
  });
}
