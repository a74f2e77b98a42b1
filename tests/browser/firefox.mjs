// The Firefox that is installed, which Playwright drives over WebDriver BiDi.
// package.json pins Playwright: from 1.65 on it sends `emulation.setMediaFeaturesOverride`, which Firefox 153 refuses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { firefox } from 'playwright-core';
import { browserTool } from '../../scripts/toolchain.mjs';

/** Keeps a fresh profile from calling anywhere but the test's own server. */
export const QUIET_PREFS = {
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
};

/** On Linux, Firefox has WebGL only on a screen, so it gets a virtual one. */
async function virtualScreen() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return undefined;
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  return { display: `:${String(number).trim()}`, close: () => server.kill() };
}

/** With WebGL, and asking for reduced motion. */
export async function launchFirefox(viewport) {
  const screen = await virtualScreen();
  try {
    const browser = await firefox.launch({
      channel: 'moz-firefox',
      executablePath: browserTool('firefox'),
      headless: !screen,
      env: { ...process.env, ...(screen && { DISPLAY: screen.display }) },
      firefoxUserPrefs: { ...QUIET_PREFS, 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 },
    });
    return { context: await browser.newContext({ viewport }), close: () => browser.close().finally(screen?.close) };
  } catch (error) {
    screen?.close();
    throw error;
  }
}
