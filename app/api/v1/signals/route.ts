import { guardRoute } from "@/app/_guards/route";
import { UserError } from "@/lib/errors";
import { receiveSignals } from "@/server/signals/receive";

export const POST = guardRoute("signals", ({ context, request }) => {
  if (!request.body) throw new UserError("The request holds no signals.");
  return receiveSignals(context, request.body as unknown as AsyncIterable<Uint8Array>);
});
