/** One way to test a project in a fresh checkout. */
export interface Proposal {
  /** The command of the check "test". */
  test: string;
  /** The JUnit XML that the command writes. */
  junit?: string;
  setup: string | null;
  /** Set only if the set-up builds nothing from the project's code. */
  setupInputs?: string[] | undefined;
  /** Folders of installed dependencies that are lent to each checkout. */
  link: string[];
  /** The Python environment that is lent, or that the set-up makes. */
  environment?: string;
}

export interface Toolchain {
  name: string;
  /** The likeliest to work comes first. */
  proposals: Proposal[];
}

/** An assignment in the shell's syntax, so that `pytest` or `python` is the environment's and not the system's. */
export function programsFirst(environment: string): string {
  return `PATH="$PWD"/${environment}/bin:"$PATH"`;
}

export function sayProposal({ test, setup, link }: Proposal): string {
  if (setup) return `“${test}” after “${setup}”`;
  return link.length > 0 ? `“${test}” with your ${link[0]}` : `“${test}”`;
}
