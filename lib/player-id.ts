import { z } from "zod";

/** Any 128-bit id in UUID spelling, as Postgres accepts it: version bits are not checked. */
export const playerIdSchema = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.guid("is not a player id, which looks like 3f2b8c1e-5a47-4d09-9c3e-7b1a6e0d2f58"));
