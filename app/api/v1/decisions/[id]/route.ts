import { z } from "zod";
import { guardRoute } from "@/app/_guards/route";
import { fields, verdict } from "@/lib/api/contract";
import { DECISIONS } from "@/lib/decisions/record";
import { storedRecord } from "@/server/decisions/records";

/** The very bytes that were signed, so that anyone can check the digest. */
export const GET = guardRoute<{ id: string }>(
  "viewer",
  async ({ context, params }) => {
    const { id, document } = await storedRecord(context, params.id);
    return new Response(document, {
      headers: {
        "content-type": "application/json",
        "content-disposition": `attachment; filename="decision-${id}.json"`,
        "cache-control": "no-store",
      },
    });
  },
  {
    summary: "A decision record, as it was signed",
    returns: fields({
      id: z.guid(),
      decision: z.enum(DECISIONS),
      signedBy: z.string(),
      signedAt: z.iso.datetime(),
      report: fields({ verdict }),
    }),
  },
);
