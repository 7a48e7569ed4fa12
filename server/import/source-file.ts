import type { Hash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "@/lib/errors";
import { checkFileSize } from "@/lib/transfer/limits";

/** A file on disk: settling an ambiguous date takes a second look at it. */
export type SourceFile = { name: string; path: string; bytes: number };

export type Meter = { hash: Hash; bytes: number };

/** The file as text, in pieces. `meter` follows the bytes that have been read. */
export async function* textOf(file: SourceFile, meter?: Meter): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new UserError(`${file.name} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".`);
    }
  };
  for await (const bytes of createReadStream(file.path)) {
    if (meter) {
      meter.hash.update(bytes);
      meter.bytes += bytes.length;
    }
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
  const folder = await mkdtemp(join(tmpdir(), "shadowboard-import-"));
  const file = { name, path: join(folder, "file"), bytes: 0 };
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const bytes of content) {
      file.bytes += bytes.length;
      checkFileSize(file.bytes);
      yield bytes;
    }
  }
  try {
    await pipeline(counted, createWriteStream(file.path));
    return await use(file);
  } finally {
    await rm(folder, { recursive: true, force: true });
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
  return use({ name: basename(path), path, bytes: found.size });
}
