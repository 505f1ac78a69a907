import type { ProjectFiles } from './project.js';
import type { Toolchain } from './proposal.js';
import { GO_INPUTS } from './setup-inputs.js';

export function detectGo({ has }: ProjectFiles): Toolchain | null {
  if (!has('go.mod') && !has('go.work')) return null;
  // `./...` stops at the edge of a module.
  const test = has('go.work') ? `go test $(go list -m -f '{{.Dir}}/...')` : 'go test ./...';
  const setup = has('vendor/modules.txt') ? null : 'go mod download';
  return { name: 'go', proposals: [{ test, setup, ...(setup && { setupInputs: GO_INPUTS }), link: [] }] };
}
