const INSTALLS_PACKAGES =
  /\b(npm|pnpm|yarn|bun)( -\S+)* (ci|i|install|add|update|up|upgrade|remove|rm|uninstall|dedupe|audit fix)(?![\w:-])/;

/** Whether a command line installs or updates Node packages. */
export function installsPackages(command: string | null): boolean {
  return command !== null && INSTALLS_PACKAGES.test(command);
}
