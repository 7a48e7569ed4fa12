import { eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { tokens } from "@/db/schema/access";
import type { Token } from "@/lib/access/tokens";

const { id, name, role, createdBy, createdAt } = tokens;
const TOKEN = { id, name, role, createdBy, createdAt };

export async function insertToken(tx: Tx, token: typeof tokens.$inferInsert): Promise<Token> {
  const [inserted] = await tx.insert(tokens).values(token).returning(TOKEN);
  return inserted as Token;
}

export function selectTokens(tx: Tx): Promise<Token[]> {
  return tx.select(TOKEN).from(tokens).orderBy(id);
}

export async function tokenByDigest(tx: Tx, digest: string): Promise<Token | undefined> {
  const [token] = await tx.select(TOKEN).from(tokens).where(eq(tokens.digest, digest));
  return token;
}

export async function deleteToken(tx: Tx, tokenId: number): Promise<Token | undefined> {
  const [token] = await tx.delete(tokens).where(eq(id, tokenId)).returning(TOKEN);
  return token;
}
