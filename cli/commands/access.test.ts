import { expect, test } from "vitest";
import { identify } from "@/server/access/identify";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, testGame } from "@/testing/test-game";

describeOnServer("access commands", () => {
  test("token create prints only a token, which is stored hashed and can be revoked", async () => {
    const { context, url, query } = await testGame();
    const created = await runCli(["token", "create", "--role", "editor", "--name", "Deploys"], {
      DATABASE_URL: url,
    });
    expect(created.stdout).toMatch(/^sbt_\w{64}\n$/);
    const token = created.stdout.trim();
    expect(await identify(context, { token })).toMatchObject({ role: "editor" });
    const stored = await query("select * from shadowboard.tokens, shadowboard.audit_entries");
    expect(JSON.stringify(stored)).not.toContain(token);

    expect((await runCli(["token", "list"], { DATABASE_URL: url })).stdout).toMatch(/1 .* Deploys .* editor/);
    await runCli(["token", "revoke", "1"], { DATABASE_URL: url });
    expect(await identify(context, { token })).toBeUndefined();
  });

  test("user add prints a link at the public address, once for each person", async () => {
    const environment = {
      DATABASE_URL: (await testGame()).url,
      SHADOWBOARD_PUBLIC_URL: "https://board.example.com",
    };
    const added = await runCli(["user", "add", "pm@example.com", "--role", "editor"], environment);
    expect(added.stdout).toMatch(/^https:\/\/board\.example\.com\/set-password\?token=\w+\n$/);
    expect(await runCli(["user", "add", "PM@example.com", "--role", "admin"], environment)).toMatchObject({
      code: 2,
      stderr: "error: pm@example.com has been added already, as editor.\n",
    });
  });
});

test.each([
  [["user", "add", "pm@example.com", "--role", "owner"], "role must be one of viewer, editor, admin"],
  [["start", "--port", "80a"], "A port is a whole number up to 65535"],
])("%j is refused with its cause", async (args, cause) => {
  expect(await runCli(args, {})).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});
