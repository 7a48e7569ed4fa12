import type { TokenRole } from "@/lib/roles";

export const ROLE_RIGHTS: Record<TokenRole, string> = {
  viewer: "Viewers see every report.",
  editor: "Editors see every report, run rollouts, rate cases and write notes.",
  admin: "Admins do all that editors do, and manage people, settings and erasure.",
  signals: "A token with this role sends signals, and reads nothing.",
};
