import { detectCargo } from './cargo.js';
import { detectCmake } from './cmake.js';
import { detectGo } from './go.js';
import { detectMake } from './make.js';
import { detectNode } from './node.js';
import { detectPip } from './pip.js';
import { detectPoetry } from './poetry.js';
import type { ProjectFiles } from './project.js';
import { programsFirst, type Toolchain } from './proposal.js';
import { detectUv } from './uv.js';

/** The toolchains that a project has tests for. The check comes from the first. */
export function detectToolchains(project: ProjectFiles): Toolchain[] {
  const python = detectUv(project) ?? detectPoetry(project) ?? detectPip(project);
  // A C or Go project often has a few Python scripts with tests, and no Python package.
  const isPackage = ['pyproject.toml', 'setup.py'].some(project.has);
  const [first, ...others] = [
    detectNode(project),
    detectCargo(project),
    detectGo(project),
    isPackage ? python : null,
    detectCmake(project),
    isPackage ? null : python,
  ].flatMap((toolchain) => toolchain ?? []);
  const make = detectMake(project);
  if (!first) return make ? [make] : [];

  // The language's own command gives results by test. The Makefile may know a flag that the tests need.
  const { setup = null, setupInputs, link = [], environment } = first.proposals[0] ?? {};
  const prefix = environment ? `${programsFirst(environment)} ` : '';
  const byMake = make?.proposals.map(({ test }) => ({ test: prefix + test, setup, setupInputs, link })) ?? [];
  return [{ ...first, proposals: [...first.proposals, ...byMake] }, ...others];
}
