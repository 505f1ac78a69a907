import type { CommissionOrder } from '../../../core/records/order.js';
import { globMatcher } from '../../../core/text/globs.js';
import { ecosystemOf } from './dependencies.js';
import { matchersFor } from './plan.js';

/** Why a changed file deserves a closer look than the rest. */
export type FileRole = 'test' | 'runner-settings' | 'dependencies' | 'ci';

const isCiFile = globMatcher([
  '**/{.github,.gitea,.forgejo}/{workflows,actions}',
  '**/{.circleci,.buildkite,.woodpecker,.ci,.gitlab-ci.yml,.travis.yml,.drone.yml,.woodpecker.yml,.cirrus.yml}',
  '**/{Jenkinsfile,azure-pipelines.yml,bitbucket-pipelines.yml,appveyor.yml,.appveyor.yml,cloudbuild.yaml}',
]);

/** Returns a function that classifies a path, relative to the workspace, as the order's gate does. */
export function roleFinder(order: CommissionOrder): (path: string) => FileRole | null {
  const { isTest, isSetting } = matchersFor(order);
  return (path) => {
    if (isCiFile(path.replace(/^(\.\.\/)+/, ''))) return 'ci';
    if (ecosystemOf(path) !== null) return 'dependencies';
    if (isSetting(path)) return 'runner-settings';
    return isTest(path) ? 'test' : null;
  };
}
