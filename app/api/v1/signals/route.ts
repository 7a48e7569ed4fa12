import { guardRoute } from "@/app/_guards/route";
import { count, fields } from "@/lib/api/contract";
import { UserError } from "@/lib/errors";
import { receiveSignals } from "@/server/signals/receive";

export const POST = guardRoute(
  "signals",
  ({ context, request }) => {
    if (!request.body) throw new UserError("The request holds no signals.");
    return receiveSignals(context, request.body as unknown as AsyncIterable<Uint8Array>);
  },
  {
    summary: "Store a batch of signals",
    accepts: ["application/json", "application/jsonl"],
    returns: fields({ rows: count, added: count, unchanged: count }),
  },
);
