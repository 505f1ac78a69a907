import type { ProjectFiles } from './project.js';
import type { Toolchain } from './proposal.js';
import { CARGO_INPUTS } from './setup-inputs.js';

export function detectCargo({ has, read }: ProjectFiles): Toolchain | null {
  if (!has('Cargo.toml')) return null;
  const manifest = read('Cargo.toml');
  // Cargo would test only the package at the top, unless the author has chosen the members.
  const testsAllMembers = /^\s*\[workspace[\].]/m.test(manifest) && !/^\s*default-members\b/m.test(manifest);
  const tests = testsAllMembers ? ['cargo test --workspace'] : ['cargo test'];
  // A member such as a fuzzer may not build with the author's compiler.
  if (testsAllMembers && /^\s*\[package\]/m.test(manifest)) tests.push('cargo test');
  return {
    name: 'cargo',
    proposals: tests.map((test) => ({ test, setup: 'cargo fetch', setupInputs: CARGO_INPUTS, link: [] })),
  };
}
