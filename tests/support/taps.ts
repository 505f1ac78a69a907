/** A page ignores taps for as long as an animation runs. This stops that clock, in every page that the tab loads. */
export async function stopPageClock(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.enable');
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  return (ms) =>
    page.evaluate((passed) => {
      for (const animation of document.getAnimations()) animation.currentTime += passed;
    }, ms);
}

/** Scrolls to a control, and returns a point at its foot. */
export function footOf(control) {
  return control.evaluate((element) => {
    element.scrollIntoView({ block: 'center' });
    const { x, width, bottom } = element.getBoundingClientRect();
    return [x + width / 2, bottom - 3];
  });
}

/** The foot of each button that is on the screen, with the button's name. */
export function buttonsOnScreen(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll('form button')].flatMap((button) => {
      const { x, width, bottom } = button.getBoundingClientRect();
      const name = `${button.form.getAttribute('action')} ${button.textContent}`;
      const isOnScreen = button.checkVisibility() && bottom > 3 && bottom < innerHeight;
      return isOnScreen ? [{ name, foot: [Math.round(x + width / 2), Math.round(bottom - 3)] }] : [];
    }),
  );
}

/** The paths of the forms that the page sends from now on. */
export function formsSent(page) {
  const paths = [];
  page.on('request', (request) => request.method() === 'POST' && paths.push(new URL(request.url()).pathname));
  return paths;
}
