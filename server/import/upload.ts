import { Readable } from "node:stream";
import { isUserError } from "@/lib/errors";
import type { UploadEvent } from "@/lib/transfer/summary";
import type { Context } from "@/server/context";
import { type ImportRequest, importFile } from "@/server/import/import-file";
import { withSpooledFile } from "@/server/import/source-file";
import type { Progress } from "@/server/progress";
import { syncSummaries } from "@/server/summaries/sync";

type Upload = Omit<ImportRequest, "file" | "progress"> & {
  name: string;
  content: AsyncIterable<Uint8Array>;
};

/** Imports an upload, and tells how it goes as JSON Lines. Once the file has arrived, it ends without a listener. */
export function importUpload(context: Context, { name, content, ...options }: Upload): Readable {
  const events = new Readable({ read: (): void => {} });
  const send = (event: UploadEvent): void => void events.push(`${JSON.stringify(event)}\n`);
  const progress: Progress = (task, done, total) => send({ task, share: total > 0 ? done / total : 1 });

  async function run(): Promise<void> {
    const summary = await withSpooledFile(name, content, (file) =>
      importFile(context, { ...options, file, progress }),
    );
    // The rows are stored by now. Should this fail, the background sync tries again and reports it.
    if (summary.status === "imported") await syncSummaries(context, { progress }).catch(() => {});
    send({ summary });
  }
  run()
    .catch((error: Error) => {
      if (!isUserError(error)) context.log.error({ failure: error.message }, "import failed");
      send({
        error: isUserError(error) ? error.message : "Nothing was imported. The server's log has the cause.",
      });
    })
    .finally(() => events.push(null));
  return events;
}
