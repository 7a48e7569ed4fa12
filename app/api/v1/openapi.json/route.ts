import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { operationsOf, ROUTES } from "@/app/api/v1/openapi.json/routes";
import { fields } from "@/lib/api/contract";
import { openApiDocument } from "@/lib/api/openapi";
import manifest from "@/package.json" with { type: "json" };

const CONTRACT = { summary: "This document", returns: fields({ openapi: z.string(), paths: fields({}) }) };
const ITSELF = { ...CONTRACT, path: "/openapi.json", method: "get", role: "viewer" };

export const GET = guardRoute(
  "viewer",
  async () => openApiDocument([...(await operationsOf(ROUTES)), ITSELF], manifest.version),
  CONTRACT,
);
