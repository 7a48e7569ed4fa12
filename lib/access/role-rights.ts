import type { Role } from "@/lib/roles";

export const ROLE_RIGHTS: Record<Role, string> = {
  viewer: "Viewers see every report.",
  editor: "Editors see every report, run rollouts, rate cases and write notes.",
  admin: "Admins do all that editors do, and manage people, settings and erasure.",
};
