import { z } from "zod";
import type { Contract } from "@/lib/api/contract";

export type Operation = Contract & { path: string; method: string; role: string };

type Json = Record<string, unknown>;

const JSON_TYPE = "application/json";

function jsonSchema(schema: z.ZodType): Json {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}

function contentOf(body: z.ZodType | string[]): Json {
  return Array.isArray(body)
    ? Object.fromEntries(body.map((type) => [type, {}]))
    : { [JSON_TYPE]: { schema: jsonSchema(body) } };
}

function parametersOf({ path, query = {} }: Operation): Json[] {
  const inPath = path.match(/(?<=\{)\w+/g) ?? ([] as string[]);
  const { properties = {}, required = [] } = jsonSchema(z.object(query)) as {
    properties?: Json;
    required?: string[];
  };
  return [
    ...inPath.map((name) => ({
      name,
      in: "path",
      required: true,
      schema: properties[name] ?? { type: "string" },
    })),
    ...Object.entries(properties)
      .filter(([name]) => !inPath.includes(name))
      .map(([name, schema]) => ({ name, in: "query", required: required.includes(name), schema })),
  ];
}

function describe(operation: Operation): Json {
  const { method, path, summary, role, accepts, returns } = operation;
  return {
    operationId: `${method}${path}`.replace(/\{/g, "by_").replace(/\}/g, "").replace(/\W/g, "_"),
    summary,
    description: `Needs the ${role} role.${method === "post" && role !== "signals" ? " A token is not enough." : ""}`,
    parameters: parametersOf(operation),
    requestBody: accepts && { required: true, content: contentOf(accepts) },
    responses: {
      200: { description: summary, content: contentOf(returns) },
      default: { $ref: "#/components/responses/Refusal" },
    },
  };
}

export function openApiDocument(operations: Operation[], version: string): Json {
  const paths: Record<string, Json> = {};
  for (const operation of operations)
    paths[operation.path] = { ...paths[operation.path], [operation.method]: describe(operation) };
  return {
    openapi: "3.1.0",
    info: {
      title: "Shadowboard",
      version,
      description: "The fields that are listed are stable. A response may hold others, which can change.",
    },
    servers: [{ url: "/api/v1" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Refusal: {
          description: "Why the request was refused",
          content: contentOf(z.object({ error: z.string() })),
        },
      },
    },
  };
}
