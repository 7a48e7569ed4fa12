import { recordOf } from "@/lib/records";
import type { Column, Packed } from "@/lib/summaries/packed";

// A table as stored: a JSON header on one line, then each distinct array at a multiple of 8 bytes.
// The arrays are read in place. Copying them out would leave the server with as much again in freed memory.

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;
const LINE_END = "\n".charCodeAt(0);
const KINDS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };

/** `arrays` begin with the segments, starts and keys. `columns` are positions among them. */
type Header = { arrays: [width: keyof typeof KINDS, length: number][]; columns: Record<string, number> };

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

/** Where each array begins, and at the end the size of the whole. */
function offsetsOf(headerBytes: number, { arrays }: Header): number[] {
  const offsets = [aligned(headerBytes)];
  for (const [width, length] of arrays) offsets.push(offsets.at(-1)! + aligned(width * length));
  return offsets;
}

export function toBytes({ segments, starts, key, columns }: Packed): Uint8Array {
  const arrays = [segments, starts, key, ...new Set(Object.values(columns))];
  const header = {
    arrays: arrays.map((array) => [array.BYTES_PER_ELEMENT, array.length]),
    columns: recordOf(Object.keys(columns), (name) => arrays.indexOf(columns[name]!)),
  } as Header;
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  const offsets = offsetsOf(line.length, header);
  const bytes = new Uint8Array(offsets.at(-1)!);
  bytes.set(line);
  for (const [index, { buffer, byteOffset, byteLength }] of arrays.entries())
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offsets[index]);
  return bytes;
}

/** `bytes` must begin at a multiple of 8 in their buffer, as the drivers' do. */
export function fromBytes(bytes: Uint8Array): Packed {
  const line = bytes.subarray(0, bytes.indexOf(LINE_END) + 1);
  const header: Header = JSON.parse(new TextDecoder().decode(line));
  const offsets = offsetsOf(line.length, header);
  const arrays = header.arrays.map(
    ([width, length], index): Column =>
      new KINDS[width](bytes.buffer as ArrayBuffer, bytes.byteOffset + offsets[index]!, length),
  );
  return {
    segments: arrays[0]!,
    starts: arrays[1]!,
    key: arrays[2]!,
    columns: recordOf(Object.keys(header.columns), (name) => arrays[header.columns[name]!]!),
  };
}
