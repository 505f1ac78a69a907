/**
 * Runs inside a sandbox that has a network of its own. Its arguments are a folder and some ports. It listens on each
 * port, and passes the connections to the unix socket of that name in the folder.
 */

import events = require('node:events');
import fs = require('node:fs');
import net = require('node:net');

const [folder = '', ...ports] = process.argv.slice(2);
// A socket's path has a short limit.
process.chdir(folder);
// Work that ends its own servers with "pkill node" must not end this too.
process.title = 'steward-bridge';

const listening = ports.map((port) => {
  const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (inside) => {
    const outside = net.connect({ path: `./${port}`, allowHalfOpen: true });
    inside.on('error', () => outside.destroy()).pipe(outside);
    outside.on('error', () => inside.destroy()).pipe(inside);
  });
  return events.once(server.listen(Number(port), '127.0.0.1'), 'listening');
});

// The shell that started this waits until standard output is closed.
void Promise.all(listening).then(() => {
  fs.writeSync(1, 'ready');
  fs.closeSync(1);
  fs.openSync('/dev/null', 'w');
});
