import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { NextRequest } from "next/server";
import { expect, test } from "vitest";
import { z } from "zod";
import { operationsOf, ROUTES } from "@/app/api/v1/openapi.json/routes";
import { openApiDocument } from "@/lib/api/openapi";
import { seenGate } from "@/lib/decisions/signing";
import { signGate } from "@/server/decisions/sign";
import { gateReport } from "@/server/gates/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog, playerId } from "@/testing/game-rows";
import { CONTROL, daysBefore, PM, playPhase, scoredRows } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";

const V1 = dirname(import.meta.dirname);
const operations = await operationsOf({ ...ROUTES, "/openapi.json": () => import("./route") });
const { paths } = JSON.parse(JSON.stringify(openApiDocument(operations, "1")));

test("every route under app/api/v1 is listed in routes.ts, and gives guardRoute its contract", () => {
  const served = readdirSync(V1, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("/route.ts"))
    .flatMap((file) =>
      readFileSync(join(V1, file), "utf8")
        .match(/(?<=export (const|async function) )[A-Z]+\b/g)!
        .map((method) => `${method.toLowerCase()} /${dirname(file).replace(/\[(\w+)\]/g, "{$1}")}`),
    );
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(served.sort());
});

test("parameters come from the schemas that read them", () => {
  expect(paths["/reports/explore"].get.parameters).toEqual(
    expect.arrayContaining([
      { name: "measure", in: "query", required: true, schema: { type: "string" } },
      {
        name: "range",
        in: "query",
        required: false,
        schema: { type: "string", enum: ["24h", "7d", "28d", "90d"] },
      },
    ]),
  );
});

describeOnServer("the API", () => {
  test("answers as the document says", async () => {
    const game = await testGame();
    const { context } = game;
    await playPhase(game, 2, Date.now(), {
      control: { ...CONTROL, players: 40 },
      new: { ...CONTROL, players: 40 },
    });
    await insertLog(game, scoredRows(daysBefore(Date.now(), 3)));
    await syncSummaries(context);
    const seen = seenGate(await gateReport(context, 1, {}));
    const decision = {
      gate: 1,
      filters: {},
      seen,
      decision: "wait",
      reason: "Too early",
      key: randomUUID(),
    } as const;
    const record = await signGate(context, PM, decision);
    const queries: Record<string, string> = {
      gate: "1",
      q: "0000",
      dryRun: "true",
    };
    const bodies: Record<string, string> = {
      "/signals": JSON.stringify([{ name: "retries", value: 1, at: new Date(Date.now() - 1000) }]),
      "/imports/{table}": `user_id,cohort,phase\n${playerId(200_000)},control,2\n`,
    };

    for (const { path, method, handle, query: declared = {} } of operations) {
      const id = path.startsWith("/decisions") ? record : playerId(1);
      const params = { id, gate: "1", phase: "2", table: "assignments", check: "repeats" };
      const query = Object.fromEntries(Object.entries(queries).filter(([name]) => name in declared));
      if (path.includes("explore")) Object.assign(query, { measure: "mae", by: "chapter" });
      const request = new NextRequest("http://127.0.0.1/", { method, body: bodies[path] });
      const result = await handle({ context, actor: PM, request, query, params }).catch((error) => error);
      expect.soft(result, path).not.toBeInstanceOf(Error);
      if (result instanceof Error) continue;
      const response = result instanceof Response ? result : Response.json(result);
      const { content } = paths[path][method].responses[200];
      const type = response.headers.get("content-type")!.split(";")[0];
      expect
        .soft(
          Object.keys(content).map((name) => name.split(";")[0]),
          path,
        )
        .toContain(type);
      const text = await response.text();
      const schema = content[type]?.schema;
      if (schema)
        expect.soft(z.fromJSONSchema(schema).safeParse(JSON.parse(text)).error?.issues, path).toBeUndefined();
    }
  });
});
