import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { folder } from './files.js';
import { serveOnLoopback } from './network.js';

/** A package registry on loopback, which the variable `name` points to for this test. */
export async function registry(name, filesAt) {
  const requests = [];
  const { url } = await serveOnLoopback((request) => {
    const { pathname } = new URL(request.url);
    requests.push({ url: pathname });
    const [body, type = 'application/octet-stream'] = filesAt(url)[pathname] ?? [];
    return body ? new Response(body, { headers: { 'Content-Type': type } }) : new Response('{}', { status: 404 });
  });
  process.env[name] = url;
  onTestFinished(() => delete process.env[name]);
  return { url, requests };
}

/** An npm registry with one package, which has these scripts. */
export function npmWithFactor(scripts = {}) {
  const manifest = { name: 'factor', version: '1.0.0', scripts };
  const cwd = folder({ 'package/package.json': JSON.stringify(manifest), 'package/index.js': 'module.exports = 3;' });
  const tarball = execFileSync('tar', ['cz', 'package'], { cwd });
  const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
  return registry('npm_config_registry', (url) => {
    const version = { ...manifest, dist: { tarball: `${url}/factor.tgz`, integrity } };
    const listing = { name: 'factor', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } };
    return { '/factor': [JSON.stringify(listing), 'application/json'], '/factor.tgz': [tarball] };
  });
}

/** A Python index with one package. */
export function indexWithFactor(variable) {
  const info = 'factor-1.0.dist-info';
  const cwd = folder({
    'factor.py': '',
    [`${info}/METADATA`]: 'Metadata-Version: 2.1\nName: factor\nVersion: 1.0\n',
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  });
  const name = 'factor-1.0-py3-none-any.whl';
  const wheel = execFileSync('sh', ['-c', `python3 -m zipfile -c w.zip factor.py ${info} && cat w.zip`], { cwd });
  return registry(variable, () => ({
    '/factor/': [`<a href="/${name}">${name}</a>`, 'text/html'],
    [`/${name}`]: [wheel],
  }));
}
