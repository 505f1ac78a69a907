import { type ProcessRun, type SetupRun, sayEnding, succeeded } from '../../../core/records/receipt.js';
import { someOf } from '../../../core/text/words.js';
import type { SandboxedCheckout } from '../sandboxed-checkout.js';

/** What prepares a checkout. At least one of the two is set. */
export interface SetupSteps {
  /** Steward's own install of Node packages. `fetch` runs no package's code, and `build` does. */
  install: { fetch: string; build: string; outdated: string[] } | null;
  /** `checkout.setup`. */
  setup: string | null;
}

export interface SetupResult {
  sandboxed: SandboxedCheckout;
  /** The last step that was run, which is the one that failed if any did. */
  setup: SetupRun;
}

/** A receipt for a command that Steward did not start. */
export function notStarted(run: string, cause: string): ProcessRun {
  return { run, ending: { kind: 'not-started', cause }, stdout: '', stderr: '', ms: 0, hint: null };
}

/** Runs the steps with the network. The checkout must hold nothing that is denied it. */
export async function setUpOnline(sandboxed: SandboxedCheckout, steps: SetupSteps): Promise<SetupResult> {
  const fetched = steps.install && (await sandboxed.runWithRegistry(steps.install.fetch));
  return finishSetup(sandboxed, steps, fetched, (setup) => sandboxed.runWithRegistry(setup));
}

/** Builds the packages that were fetched, if Steward installs them, and then runs `checkout.setup`. */
export async function finishSetup(
  sandboxed: SandboxedCheckout,
  { install, setup }: SetupSteps,
  fetched: ProcessRun | null,
  runSetup: (command: string) => Promise<ProcessRun>,
): Promise<SetupResult> {
  if (install === null) return { sandboxed, setup: await runSetup(setup ?? '') };
  const built = fetched && !succeeded(fetched.ending) ? fetched : await sandboxed.run(install.build);
  if (succeeded(built.ending)) return { sandboxed, setup: setup === null ? built : await runSetup(setup) };
  if (built.ending.kind === 'stopped') return { sandboxed, setup: built };
  const hint =
    install.outdated.length > 0
      ? `Your node_modules could not be linked, since it is out of date in ${someOf(install.outdated, 3)}. Install your packages again`
      : 'To have them installed your own way, put that command in checkout.setup';
  return { sandboxed, setup: failedToInstall(built, hint) };
}

export function failedToInstall(ran: ProcessRun, hint: string): ProcessRun {
  return {
    ...ran,
    ending: { kind: 'not-started', cause: `installing its dependencies ${sayEnding(ran.ending)}` },
    hint,
  };
}
