import { type Hash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, open, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { UserError } from "@/lib/errors";
import { checkFileSize } from "@/lib/transfer/limits";

/** A file on disk: settling an ambiguous date takes a second look at it. */
export type SourceFile = { name: string; handle: FileHandle; bytes: number };

/** Follows the bytes that have been read from the file, and the length of the text that they held. */
export type Meter = { hash: Hash; bytes: number; textBytes: number };

const PIECE_BYTES = 65_536;
const GZIP = /^1f8b/;
/** The first bytes of .xlsx, .ods and .zip, and of .xls. */
const WORKBOOK = /^(504b0304|d0cf11e0)/;

/** A stream would close the handle when its reader stops early. */
async function* piecesOf(handle: FileHandle, meter?: Meter): AsyncGenerator<Buffer> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(PIECE_BYTES), position });
    if (bytesRead === 0) return;
    position += bytesRead;
    const bytes = buffer.subarray(0, bytesRead);
    if (meter) {
      meter.hash.update(bytes);
      meter.bytes = position;
    }
    yield bytes;
  }
}

async function* contentOf({ name, handle }: SourceFile, meter?: Meter): AsyncGenerator<Buffer> {
  const opening = (await handle.read({ buffer: Buffer.alloc(4), position: 0 })).buffer.toString("hex");
  if (WORKBOOK.test(opening))
    throw new UserError(
      `${name} is a workbook or a ZIP archive. Save the sheet as "CSV UTF-8", or unpack the archive.`,
    );
  if (!GZIP.test(opening)) return yield* piecesOf(handle, meter);
  try {
    yield* pipeline(piecesOf(handle, meter), createGunzip({ chunkSize: PIECE_BYTES }), () => {});
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
    throw new UserError(
      `${name} is a damaged gzip file (${(error as Error).message}). Copy or export it again.`,
    );
  }
}

/** The file as text, in pieces. */
export async function* textOf(file: SourceFile, meter?: Meter): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new UserError(`${file.name} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".`);
    }
  };
  let textBytes = 0;
  for await (const bytes of contentOf(file, meter)) {
    textBytes += bytes.length;
    checkFileSize(textBytes);
    if (meter) meter.textBytes = textBytes;
    yield decode(bytes);
  }
  yield decode();
}

/** Keeps an upload or a pipe in a private temporary file for as long as `use` runs. */
export async function withSpooledFile<Result>(
  name: string,
  content: AsyncIterable<Uint8Array>,
  use: (file: SourceFile) => Promise<Result>,
): Promise<Result> {
  const path = join(tmpdir(), `shadowboard-import-${randomUUID()}`);
  const file = { name, handle: await open(path, "wx+", 0o600), bytes: 0 };
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const bytes of content) {
      file.bytes += bytes.length;
      checkFileSize(file.bytes);
      yield bytes;
    }
  }
  try {
    // With no name, the players' data cannot outlive this process, however it ends.
    await rm(path);
    await writeFile(file.handle, counted());
    return await use(file);
  } finally {
    await file.handle.close();
  }
}

/** `-` is standard input. */
export async function withFileAt<Result>(
  path: string,
  use: (file: SourceFile) => Promise<Result>,
): Promise<Result> {
  if (path === "-") return withSpooledFile("standard input", process.stdin, use);
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new UserError(`There is no file ${path}.`) : error;
  });
  if (found.isDirectory()) throw new UserError(`${path} is a folder. Name a file in it.`);
  if (!found.isFile()) return withSpooledFile(basename(path), createReadStream(path), use);
  checkFileSize(found.size);
  const handle = await open(path);
  return use({ name: basename(path), handle, bytes: found.size }).finally(() => handle.close());
}
