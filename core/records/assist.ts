export const ASSISTS = ['review', 'diagnose', 'classify', 'plan', 'prose', 'recall'] as const;
export type Assist = (typeof ASSISTS)[number];

/** These send a provider nothing but the work that the author has ordered, and how it or a job failed. */
export const DEFAULT_ASSISTS: readonly Assist[] = ['review', 'diagnose'];
