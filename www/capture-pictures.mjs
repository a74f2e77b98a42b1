// Remakes the gallery's thumbnails and the README's picture from the built site:
//   npm run build:site && node www/capture-pictures.mjs
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launchChromium, openPage, serve } from '../scripts/browser.mjs';
import { ROOT } from '../scripts/toolchain.mjs';

const README_EFFECTS = ['portal', 'galaxy', 'explosion', 'fountain', 'fireworks', 'campfire'];
const ONLY_THE_PICTURE = '.stage { position: fixed !important; inset: 0; z-index: 1 } .overlay { display: none }';

/** Scales PNGs down into a grid of 4:3 tiles, and gives it as a JPEG. */
async function tile(page, pictures, layout) {
  const dataUrl = await page.evaluate(
    async ({ sources, columns, width, quality }) => {
      const height = width * 0.75;
      const canvas = document.createElement('canvas');
      Object.assign(canvas, { width: width * columns, height: (height * sources.length) / columns });
      const context = Object.assign(canvas.getContext('2d'), { imageSmoothingQuality: 'high' });
      for (const [index, source] of sources.entries()) {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${source}` });
        await image.decode();
        context.drawImage(image, (index % columns) * width, Math.floor(index / columns) * height, width, height);
      }
      return canvas.toDataURL('image/jpeg', quality);
    },
    { sources: pictures.map((png) => png.toString('base64')), ...layout },
  );
  return Buffer.from(dataUrl.split(',')[1], 'base64');
}

const server = await serve({ root: join(ROOT, 'www/dist') });
const browser = await launchChromium();
try {
  const { page } = await openPage(browser, `${server.url}/?paused`, { viewport: { width: 900, height: 675 } });
  await page.addStyleTag({ content: ONLY_THE_PICTURE });
  await page.waitForSelector('#gallery button');
  const pictures = {};
  for (const button of await page.locator('#gallery button').all()) {
    const name = await button.getAttribute('value');
    await button.dispatchEvent('click');
    await page.waitForSelector('#picture[aria-busy=false]');
    pictures[name] = await page.screenshot();
    const thumbnail = await tile(page, [pictures[name]], { columns: 1, width: 240, quality: 0.8 });
    await writeFile(join(ROOT, `www/public/thumbnails/${name}.jpg`), thumbnail);
  }
  const chosen = README_EFFECTS.map((name) => pictures[name]);
  const sheet = await tile(page, chosen, { columns: 3, width: 520, quality: 0.8 });
  await writeFile(join(ROOT, 'docs/images/playground.jpg'), sheet);
} finally {
  await browser.close();
  server.close();
}
