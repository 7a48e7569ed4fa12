import { expect, test } from "vitest";
import { windowsAround } from "./windows";

const NOW = Date.parse("2026-03-20T15:40Z");

function edges(at, timeZone = "UTC") {
  const { before, after } = windowsAround(Date.parse(at), 7, { now: NOW, timeZone });
  return [before.start, before.end, after.start, after.end].map((edge) =>
    new Date(edge).toISOString().slice(5, 16),
  );
}

test("the two sides meet at the note and end at midnights, across a clock change", () => {
  expect(edges("2026-03-05T18:00Z", "America/New_York")).toEqual([
    "02-26T05:00",
    "03-05T18:00",
    "03-05T18:00",
    "03-13T04:00",
  ]);
});

test("a note at midnight has seven whole days on each side", () => {
  expect(edges("2026-03-10T00:00Z")).toEqual(["03-03T00:00", "03-10T00:00", "03-10T00:00", "03-17T00:00"]);
});
