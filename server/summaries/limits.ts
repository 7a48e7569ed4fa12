import { LONG_WORK, type WorkOptions } from "@/db/database";

export const SYNC_STEP: WorkOptions = LONG_WORK;
