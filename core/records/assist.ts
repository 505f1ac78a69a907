export const ASSISTS = ['review', 'diagnose', 'classify', 'plan', 'prose', 'recall', 'job-output'] as const;
export type Assist = (typeof ASSISTS)[number];

/** These send a provider nothing but the work that the author has ordered. */
export const DEFAULT_ASSISTS: readonly Assist[] = ['review', 'diagnose'];
