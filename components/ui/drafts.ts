import { usePathname } from "next/navigation";
import { createContext, type RefCallback, use, useCallback, useState } from "react";

// What a person has typed and not saved stays in the tab's session storage, under its page, dialog and field.

/** Far below the storage's quota. Only a pasted list can be longer. */
const LONGEST_DRAFT = 100_000;

export const DialogTitle = createContext("");

function useDraftPrefix(): string {
  return `draft:${usePathname()}:${use(DialogTitle)}:`;
}

type Draft = { ref: RefCallback<HTMLInputElement | HTMLTextAreaElement>; isRestored: boolean };

/** Give `ref` to a named, uncontrolled field. Its text then outlives its dialog, a step back and a reload. */
export function useDraft(): Draft {
  const prefix = useDraftPrefix();
  const [isRestored, setRestored] = useState(false);
  const ref = useCallback<Draft["ref"]>(
    (field) => {
      if (!field) return;
      const key = prefix + field.name;
      const draft = sessionStorage.getItem(key);
      if (draft && draft !== field.defaultValue) {
        field.value = draft;
        setRestored(true);
      }
      const keep = (): void => {
        setRestored(false);
        if (field.value === field.defaultValue || field.value.length > LONGEST_DRAFT)
          sessionStorage.removeItem(key);
        else sessionStorage.setItem(key, field.value);
      };
      field.addEventListener("input", keep);
      return (): void => field.removeEventListener("input", keep);
    },
    [prefix],
  );
  return { ref, isRestored };
}

/** Drops the drafts of saved fields, by name. One that has changed since it was sent stays. */
export function useDropDrafts(): (saved: Record<string, string>) => void {
  const prefix = useDraftPrefix();
  return (saved): void => {
    for (const [name, text] of Object.entries(saved))
      if (sessionStorage.getItem(prefix + name) === text) sessionStorage.removeItem(prefix + name);
  };
}
