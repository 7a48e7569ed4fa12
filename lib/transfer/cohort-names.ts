import { MAX_COHORT_LENGTH } from "@/lib/game";
import { BadCell } from "@/lib/transfer/conventions";
import { checkStorable } from "@/lib/transfer/documents";

const USUAL_NAME = /^(control|bayesian_phase\d+)\.?$/i;

/** Undoes what typing and autocorrection do to a name. A leading apostrophe keeps the rest as it is. */
export function cohortFromSheet(cell: string): string {
  if (cell.startsWith("'")) return cell.slice(1);
  const usual = USUAL_NAME.exec(cell.normalize("NFKC").trim())?.[1];
  return usual?.toLowerCase() ?? cell.normalize("NFC").trim();
}

export function checkedCohort(name: string): string {
  checkStorable(name);
  if ([...name].length > MAX_COHORT_LENGTH) {
    throw new BadCell(`is longer than a cohort's ${MAX_COHORT_LENGTH} characters`);
  }
  return name;
}

/** The cell that `cohortFromSheet` reads as this name. */
export function cohortForSheet(name: string): string {
  return name && cohortFromSheet(name) === name ? name : `'${name}`;
}
