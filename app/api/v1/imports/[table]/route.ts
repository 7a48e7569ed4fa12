import { Readable } from "node:stream";
import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { UserError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import { importOptionsSchema } from "@/lib/transfer/import-options";
import { checkFileSize } from "@/lib/transfer/limits";
import { refuseImport } from "@/server/import/permission";
import { importUpload } from "@/server/import/upload";

const uploadSchema = importOptionsSchema.extend({
  name: z
    .string()
    .regex(/^\P{Cc}{1,255}$/u, "must be a file name")
    .default("upload"),
});

/** The body is the file itself. A server action would hold it in memory, and stops at 1 MB. */
export const POST = guardRoute<{ table: string }>(
  "editor",
  async ({ context, actor, request, query, params }) => {
    const options = parseInput(uploadSchema, { ...query, ...params });
    checkFileSize(Number(request.headers.get("content-length")) || 0);
    await refuseImport(context, options.table);
    if (!request.body) throw new UserError("The request holds no file.");
    const content = request.body as unknown as AsyncIterable<Uint8Array>;
    const events = importUpload(context, { ...options, content, actor: actor.name });
    return new Response(Readable.toWeb(events) as ReadableStream, {
      headers: {
        "content-type": "application/jsonl",
        "cache-control": "no-store, no-transform",
        "x-accel-buffering": "no",
      },
    });
  },
  {
    summary: "Import a file, and follow its progress",
    query: uploadSchema.shape,
    accepts: ["text/csv", "application/json", "application/jsonl"],
    returns: ["application/jsonl"],
  },
);
