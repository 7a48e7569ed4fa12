import { type ReactNode, useState } from "react";
import { SelectField, TextField } from "@/components/ui/fields";

const FROM_FILE = { value: "", label: "As the file shows" };

/** For the few files that can be read in two ways. */
export function ReadingOptions({ open, timeZone }: { open: boolean; timeZone: string }): ReactNode {
  const [opened, setOpened] = useState(false);
  return (
    <details open={open || opened} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      <summary className="w-fit cursor-pointer text-muted hover:text-ink">
        How to read dates and numbers
      </summary>
      <div className="mt-3 grid grid-cols-1 gap-3 sm:grid-cols-2 xl:grid-cols-4">
        <SelectField
          name="dateOrder"
          label="Date order"
          options={[
            FROM_FILE,
            { value: "dmy", label: "Day first (dmy)" },
            { value: "mdy", label: "Month first (mdy)" },
          ]}
        />
        <SelectField
          name="decimalMark"
          label="Decimal mark"
          options={[
            FROM_FILE,
            { value: "point", label: "Point (12.5)" },
            { value: "comma", label: "Comma (12,5)" },
          ]}
        />
        <TextField
          name="timeZone"
          label="Time zone"
          placeholder={timeZone}
          hint="For times that state none."
        />
        <SelectField
          name="repeatedHour"
          label="Repeated hour"
          hint="When the clocks went back."
          options={[
            FROM_FILE,
            { value: "first", label: "The first" },
            { value: "second", label: "The second" },
          ]}
        />
      </div>
    </details>
  );
}
