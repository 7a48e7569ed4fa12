import { guardRoute } from "@/app/_guards/route";
import { storedRecord } from "@/server/decisions/records";

/** The very bytes that were signed, so that anyone can check the digest. */
export const GET = guardRoute<{ id: string }>("viewer", async ({ context, params }) => {
  const { id, document } = await storedRecord(context, params.id);
  return new Response(document, {
    headers: {
      "content-type": "application/json",
      "content-disposition": `attachment; filename="decision-${id}.json"`,
      "cache-control": "no-store",
    },
  });
});
