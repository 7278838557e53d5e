export type RunSource = 'manual' | 'schedule' | 'trigger';
