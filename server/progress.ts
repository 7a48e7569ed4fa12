/** Hears how far a long task has come. */
export type Progress = (task: string, done: number, total: number) => void;
