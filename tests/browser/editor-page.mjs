// Drives the editor's page by its roles and labels, in ways that work in any browser.
import { openPage } from '../../scripts/browser.mjs';

const PATIENCE = 120_000;

export class EditorPage {
  /** `source` is a browser or one of its contexts. */
  static async open(source, url) {
    const { page, errors } = await openPage(source, 'about:blank');
    page.setDefaultTimeout(PATIENCE);
    page.on('dialog', (dialog) => dialog.accept());
    const editor = Object.assign(new EditorPage(), { page, errors });
    await editor.go(url);
    return editor;
  }

  async go(url) {
    await this.page.goto(url);
    await this.drawn();
  }

  get(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  /** By the pointer, without the waits for a still layout, each of which costs frames. */
  async click(role, name) {
    await this.get(role, name).click({ force: true });
  }

  async choose(menu, item) {
    await this.click('button', menu);
    await this.click('menuitem', item);
  }

  async drawn() {
    await this.page.waitForSelector('[aria-label=Viewport][aria-busy=false]');
  }

  async particles() {
    await this.drawn();
    return Number((await this.page.textContent('dd[aria-label=particles]')).replaceAll(',', ''));
  }

  /** By real keys, since Firefox's `fill` changes the text in a way that React does not notice. */
  async beginTyping(name, text, role = 'spinbutton') {
    await this.get(role, name).selectText({ force: true });
    await this.page.keyboard.type(String(text));
  }

  async type(name, text, role) {
    await this.beginTyping(name, text, role);
    await this.page.keyboard.press('Enter');
  }

  number(name) {
    return this.get('spinbutton', name).inputValue().then(Number);
  }

  async drag(locator, dx, dy = 0, steps = 3) {
    const { x, y } = await locator.evaluate((element) => {
      element.scrollIntoView({ block: 'nearest' });
      const box = element.getBoundingClientRect();
      return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    });
    const { mouse } = this.page;
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + dx, y + dy, { steps });
    await mouse.up();
  }

  async seek(seconds) {
    await this.get('slider', 'Time').fill(String(seconds));
    await this.drawn();
  }

  /** Each file is `{ name, text }`, or `{ name, color }` for an image. */
  drop(...files) {
    return this.page.evaluate(async (given) => {
      const dataTransfer = new DataTransfer();
      for (const { name, text, color } of given) {
        const context = new OffscreenCanvas(4, 4).getContext('2d');
        Object.assign(context, { fillStyle: color }).fillRect(0, 0, 4, 4);
        dataTransfer.items.add(new File([text ?? (await context.canvas.convertToBlob())], name));
      }
      const event = new Event('drop', { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    }, files);
  }

  openFile(name, text, ...images) {
    return this.openFiles({ name, text }, ...images);
  }

  /** Drops an effect and what belongs to it, and waits until it has taken the place of the last. */
  async openFiles(...files) {
    const before = this.page.url();
    await this.drop(...files);
    await this.page.waitForFunction((url) => location.href !== url && location.search.includes('draft'), before);
    await this.drawn();
  }

  /** The bytes of the file that `action` hands to the browser. */
  async downloadOf(action) {
    await this.page.evaluate(() => {
      window.handed = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(this.href);
        };
      });
    });
    await action();
    const dataUrl = await this.page.evaluate(async () => {
      const reader = new FileReader();
      reader.readAsDataURL(await (await fetch(await window.handed)).blob());
      return new Promise((resolve) => reader.addEventListener('load', () => resolve(reader.result)));
    });
    return Buffer.from(dataUrl.split('base64,')[1], 'base64');
  }

  async save() {
    return JSON.parse(await this.downloadOf(() => this.page.keyboard.press('Control+s')));
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  draftIsSaved() {
    return this.sees('.draft-state', 'Draft saved');
  }
}
