import { useState } from "react";
import type { UploadEvent } from "@/lib/transfer/summary";

const LOST: UploadEvent = {
  error:
    "The connection was lost. An import is whole or nothing: if it went through, it has a receipt below.",
};

function lastEvent(response: string, whole: boolean): UploadEvent | undefined {
  const line = (whole ? `${response.trim()}\n` : response).split("\n").at(-2);
  try {
    return line ? JSON.parse(line) : undefined;
  } catch {
    // A proxy's own error page.
    return undefined;
  }
}

export type Upload = {
  event: UploadEvent | null;
  send: (url: string, file: File) => void;
  clear: () => void;
};

/** XMLHttpRequest, because `fetch` does not tell how much of a file has been sent. */
export function useUpload(onEnd: () => void): Upload {
  const [event, setEvent] = useState<UploadEvent | null>(null);

  function send(url: string, file: File): void {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }): void =>
      setEvent({ task: "Uploading", share: loaded / total });
    request.onprogress = (): void => setEvent((shown) => lastEvent(request.responseText, false) ?? shown);
    request.onloadend = (): void => {
      const last = lastEvent(request.responseText, true);
      const refused = { error: `The server or a proxy refused the upload, with status ${request.status}.` };
      setEvent(last && !("task" in last) ? last : request.status >= 400 ? refused : LOST);
      onEnd();
    };
    setEvent({ task: "Uploading", share: 0 });
    request.open("POST", url);
    request.send(file);
  }
  return { event, send, clear: (): void => setEvent(null) };
}
