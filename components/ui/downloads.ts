import type { CsvValue } from "@/lib/csv";

const SIMULATED = "Simulated data";

type File = { title: string; simulated: boolean };

function save(url: string, { title, simulated }: File, extension: string): void {
  const words = `${simulated ? SIMULATED : ""} ${title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  Object.assign(document.createElement("a"), {
    href: url,
    download: `${words.join("-")}.${extension}`,
  }).click();
}

export async function downloadCsv(rows: CsvValue[][], file: File): Promise<void> {
  const { markSimulated, toCsv } = await import("@/lib/csv");
  const url = URL.createObjectURL(
    new Blob([toCsv(markSimulated(rows, file.simulated))], { type: "text/csv" }),
  );
  save(url, file, "csv");
  URL.revokeObjectURL(url);
}

export async function downloadPng(panel: HTMLElement, file: File): Promise<void> {
  const { toCanvas } = await import("html-to-image");
  const canvas = await toCanvas(panel, {
    pixelRatio: 2,
    skipFonts: true,
    filter: (node) => !node.hasAttribute?.("data-screen-only"),
  });
  const pen = canvas.getContext("2d");
  if (pen && file.simulated) {
    const { color, fontFamily } = getComputedStyle(panel);
    Object.assign(pen, { font: `22px ${fontFamily}`, fillStyle: color, textAlign: "right" });
    pen.fillText(SIMULATED, canvas.width - 32, 52);
  }
  save(canvas.toDataURL(), file, "png");
}
