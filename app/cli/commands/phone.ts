import { renderUnicodeCompact } from 'uqr';
import { EXIT } from '../../../core/errors.js';
import { setUpPhone, setUpPhoneForAll } from '../../usecases/phone.js';
import type { Invocation } from '../invocation.js';
import { fields, paragraphs, wrapLongLines } from '../layout.js';
import type { Output } from '../output.js';

export async function phone(invocation: Invocation, options: { allWorkspaces?: boolean }): Promise<Output> {
  const { signal } = invocation;
  const { url, token, address, feedUrl, isReachable, steps, notices, configFile } = await (options.allWorkspaces
    ? setUpPhoneForAll(invocation.allWorkspaces, signal)
    : setUpPhone(invocation.session, signal));
  const noticeLines = notices.map(({ channel, cause }) =>
    cause ? `${channel} did not take a test notice: ${cause}` : `a test notice went to ${channel}`,
  );
  return {
    json: { url, token, address, feedUrl, steps, notices },
    text: paragraphs(
      `${isReachable ? 'Scan this with your phone' : 'No phone can reach this yet: see the steps below'}. Whoever has this address can answer your cards.`,
      renderUnicodeCompact(address, { border: 2 }),
      fields([
        ['Address', address],
        ['Podcast', feedUrl],
        ['Notices', noticeLines.join('\n') || `none: list a channel under "notify" in ${configFile}`],
      ]),
      steps.map((step) => wrapLongLines(step)).join('\n'),
    ),
    exit: notices.every(({ sent }) => sent) ? EXIT.done : EXIT.unfinished,
  };
}
