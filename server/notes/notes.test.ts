import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { timeMarkers } from "@/server/time-markers";
import { insertLog, playerId } from "@/testing/game-rows";
import { actor, played } from "@/testing/review-rows";
import { describeOnServer, temporaryFolder, testContext, testGame } from "@/testing/test-game";
import { findNotes, readNote } from "./read-notes";
import { addNote, removeNoteText, reviseNote } from "./write-notes";

const [ANN, BOB] = [actor("ann"), actor("bob")];
const add = (context, text, more = {}) =>
  addNote(context, ANN, { text, idempotencyKey: randomUUID(), ...more });
const revise = (context, basedOn, text, more = {}) =>
  reviseNote(context, BOB, { id: 1, basedOn, text, withdrawn: false, idempotencyKey: randomUUID(), ...more });
const found = async (context, search) => (await findNotes(context, search)).notes.map(({ id }) => id);

test("a search finds every word, in any order and letter case, and has no wildcards", async () => {
  const context = await testContext({ SHADOWBOARD_DATA_DIR: temporaryFolder() });
  await add(context, "Retuned the trust weights", { at: "2026-03-09T10:00" });
  await add(context, "Café 怒 event: 100% of trust_bonus", { at: "2026-03-08T10:00" });
  const searches = {
    TRUST: [1, 2],
    "weights  retuned": [1],
    CAFÉ: [2],
    怒: [2],
    "%": [2],
    _: [2],
    "ann@": [1, 2],
    "trust boss": [],
    "'; --": [],
  };
  for (const [q, ids] of Object.entries(searches)) expect(await found(context, { q }), q).toEqual(ids);
});

describeOnServer("notes", () => {
  test("a correction of an unconfirmed note revises it, and is refused where it cannot", async () => {
    const { context } = await testGame();
    const same = { idempotencyKey: randomUUID() };
    for (const text of ["Retuned tust", "Retuned trust", "Retuned trust"]) await add(context, text, same);
    expect((await findNotes(context, {})).notes).toMatchObject([{ text: "Retuned trust", revision: 2 }]);
    await expect(add(context, "On a player", { ...same, userId: playerId(1) })).rejects.toThrow(
      /became note 1/,
    );
    await revise(context, 2, "Bob's words");
    await expect(add(context, "Over Bob's", same)).rejects.toThrow(/became note 1/);
  });

  test("an edit makes a revision, and search and markers follow the latest", async () => {
    const { context } = await testGame({ SHADOWBOARD_TIME_ZONE: "America/New_York" });
    await add(context, "Retuned passion", { at: "2026-03-08T12:00" });
    await revise(context, 1, "Retuned trust\nDetails");
    await revise(context, 2, "Retuned trust\nDetails");

    expect((await readNote(context, "1")).revisions).toMatchObject([
      { revision: 2, author: BOB.name },
      { revision: 1, author: ANN.name, text: "Retuned passion" },
    ]);
    expect(await found(context, { q: "passion" })).toEqual([]);
    expect(await timeMarkers(context)).toEqual([
      { at: Date.parse("2026-03-08T16:00Z"), label: "Retuned trust", kind: "note", href: "/notes/1" },
    ]);
  });

  test("a withdrawn note leaves the list and the charts, and can be restored", async () => {
    const { context } = await testGame();
    await add(context, "Oops");
    await revise(context, 1, "Oops", { withdrawn: true });
    expect([
      await found(context, {}),
      await timeMarkers(context),
      await found(context, { kind: "withdrawn" }),
    ]).toEqual([[], [], [1]]);
    await revise(context, 2, "Oops");
    expect(await found(context, {})).toEqual([1]);
  });

  test("a double click saves once, and the second of two editors is told", async () => {
    const { context } = await testGame();
    const idempotencyKey = randomUUID();
    await Promise.all([add(context, "Once", { idempotencyKey }), add(context, "Once", { idempotencyKey })]);
    expect(await found(context, {})).toEqual([1]);

    const edits = await Promise.allSettled([revise(context, 1, "Mine"), revise(context, 1, "Theirs")]);
    expect(edits.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      expect.stringContaining("bob@example.com has changed this note"),
    ]);
  });

  test("a note on a player needs a known player, and is no marker", async () => {
    const game = await testGame();
    await insertLog(game, played(1));
    await add(game.context, "Grinds at night", { userId: playerId(1) });
    await add(game.context, "Global");
    await expect(add(game.context, "Who?", { userId: playerId(2) })).rejects.toMatchObject({
      field: "userId",
    });

    expect(await found(game.context, { player: playerId(1) })).toEqual([1]);
    expect(await found(game.context, { q: playerId(1).slice(-8) })).toEqual([1]);
    expect(await timeMarkers(game.context)).toMatchObject([{ label: "Global" }]);
    expect(JSON.stringify(await game.query("select * from shadowboard.audit_entries"))).not.toMatch(
      /Grinds|00000000-/,
    );
  });
});

test("an admin's removal leaves no revision's text anywhere, and acts only on the note that was seen", async () => {
  const context = await testContext({ SHADOWBOARD_DATA_DIR: temporaryFolder() });
  await add(context, "Jane Doe wrote in");
  await add(context, "Retuned");
  await revise(context, 1, "Jane wrote in");
  const removal = { id: 1, basedOn: 1, reason: "It names a person" };
  await expect(removeNoteText(context, ANN, removal)).rejects.toThrow("has changed this note");
  await removeNoteText(context, ANN, { ...removal, basedOn: 2 });

  const { note, revisions } = await readNote(context, 1);
  expect(note.withdrawn).toBe(true);
  expect(revisions.map(({ author }) => author)).toEqual([ANN.name, BOB.name, ANN.name]);
  expect(JSON.stringify(revisions)).not.toContain("Jane");
  expect((await timeMarkers(context)).map(({ label }) => label)).toEqual(["Retuned"]);
  await expect(revise(context, 2, "Jane again")).rejects.toThrow("has changed this note");
});
