import { globMatcher } from '../../../core/text/globs.js';

/** Files that decide what a check executes, or how strictly. No such list is complete, so Steward also compares the results of each test. */
const SETTINGS = [
  // Any language
  '{Makefile,GNUmakefile,*.mk,justfile,.justfile,Taskfile.*,Rakefile,CMakeLists.txt,CTestTestfile.cmake,CTestCustom.cmake}',
  '{.env,.env.test,.env.test.*,.env.local,.gitattributes,.tool-versions,mise.toml,.mise.toml,.editorconfig}',
  // Node
  '{.npmrc,.yarnrc,.yarnrc.yml,.yarn,.pnpmfile.cjs,pnpm-workspace.yaml,bunfig.toml,deno.json,deno.jsonc,node.config.json}',
  '{node_modules,.nvmrc,.node-version,turbo.json,nx.json,lerna.json}',
  '{jest,vitest,vite,ava,karma,playwright,cypress,babel,eslint,prettier,nyc}.{config,conf,setup,workspace,projects}.*',
  '{.mocharc*,mocha.opts,.taprc,.babelrc*,.swcrc,.nycrc*,.c8rc*,setupTests.*}',
  '{tsconfig*.json,jsconfig.json,.eslintrc*,.eslintignore,.prettierrc*,.prettierignore,biome.json,biome.jsonc}',
  // Python. `python -m pytest` would run a pytest.py in the checkout in place of the real one.
  '{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini,tox.toml,noxfile.py,setup.cfg,.coveragerc,.python-version}',
  '{sitecustomize,usercustomize,pytest,_pytest,pluggy,unittest}{,.py,.pyc}',
  '{*.pth,*.dist-info,*.egg-info,__pycache__,.venv,mypy.ini,.mypy.ini,ruff.toml,.ruff.toml,.flake8,.pylintrc}',
  // Go and Rust
  '{go.work,go.env,.golangci.*,.cargo,nextest.toml,rust-toolchain,rust-toolchain.toml,clippy.toml,rustfmt.toml,.rustfmt.toml}',
  // Others
  '{.rspec,phpunit.xml*,pom.xml,build.gradle*,settings.gradle*,gradle.properties,gradlew,mvnw,.mvn,*.runsettings}',
];

export const isRunnerSetting: (path: string) => boolean = globMatcher(SETTINGS.map((names) => `**/${names}`));
