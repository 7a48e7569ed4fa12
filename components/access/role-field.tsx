import { type ReactNode, useState } from "react";
import { SelectField } from "@/components/ui/fields";
import { ROLE_RIGHTS } from "@/lib/access/role-rights";
import { humanize } from "@/lib/labels";
import { ROLES, type Role } from "@/lib/roles";

const OPTIONS = ROLES.map((role) => ({ value: role, label: humanize(role) }));

export function RoleField({ initial = "viewer" }: { initial?: Role }): ReactNode {
  const [role, setRole] = useState(initial);
  return (
    <SelectField
      name="role"
      label="Role"
      options={OPTIONS}
      value={role}
      onChange={(event): void => setRole(event.target.value as Role)}
      hint={ROLE_RIGHTS[role]}
    />
  );
}
