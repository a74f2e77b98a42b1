import { byId, create } from '../dom';
import type { Demo } from '../stage/demo';

const demos = import.meta.glob<Demo>('../effects/*.ts', { eager: true, import: 'default' });
const sources = import.meta.glob<string>('../effects/*.ts', { eager: true, import: 'default', query: '?raw' });

/** By file name, in the order shown. */
const CAPTIONS = {
  portal: 'Thousands of orbiting trails that fall away and skid across the floor.',
  galaxy: 'A million stars. Switch to WebGPU, and the GPU simulates them too.',
  fireworks: 'Shells that shed sparks, burst into trails and crackle, all by sub-emitters.',
  campfire: 'Flames, embers and smoke, on textures painted by a few lines of code.',
  explosion: 'Six layers: flash, shock wave, dust, smoke, fireball and shrapnel.',
  swords: 'Blade trails that stay round through a swing of a few frames.',
  laser: 'Beams, a ribbon that lies on the floor, and trails timed in seconds.',
  lightning: 'Beams with noise, which hop from post to post and fork.',
  wisps: 'Ribbons adrift in curl noise and a vortex.',
  rocket: 'Move the pointer over the picture, and it follows.',
  engine: 'One parameter is the throttle. Move the pointer from side to side.',
  fireball: 'The tail and the impact inherit the colour of each shot.',
  fountain: '200,000 drops, drawn with no copy through bindGeometry.',
  sparks: 'Stretched sprites that bounce off a floor and a ball.',
  rain: 'Each drop splashes where it lands, on the roof or on the ground.',
  house: 'A mesh collider keeps the porch dry, and the rain runs off its roofs.',
  dissolve: 'A skinned runner turns to dust that keeps its colours and its speed.',
  snow: 'Flakes on a gusting wind, and smoke from the chimney.',
  shield: 'A mesh with a rim light, which forms and dissolves cell by cell.',
  plume: 'Six-way smoke that takes the light of a wandering sun, and casts a shadow.',
  torch: 'The only light on the wall comes from the particles. Heat bends the air above.',
  shockwave: 'A blast that bends the scene behind it, and lights its own dust.',
  coins: 'They home on a parameter, which follows the gnome, and sparkle when they arrive.',
  torches: 'A thousand plays. Those out of view sleep, and far ones burn with fewer particles.',
  debris: 'Tumbling meshes with a standard material, lights and shadows.',
};

export const gallery = Object.entries(CAPTIONS).map(([name, caption]) => ({
  name,
  caption,
  title: name[0].toUpperCase() + name.slice(1),
  demo: demos[`../effects/${name}.ts`],
  source: sources[`../effects/${name}.ts`],
}));

export type Exhibit = (typeof gallery)[number];

export function showGallery(onChoose: (exhibit: Exhibit) => void): void {
  const buttons = gallery.map((exhibit) => {
    const picture = create('img', { src: `thumbnails/${exhibit.name}.jpg`, alt: '', draggable: false });
    const button = create(
      'button',
      { value: exhibit.name, title: exhibit.caption },
      picture,
      create('span', {}, exhibit.title),
    );
    button.addEventListener('click', () => onChoose(exhibit));
    return button;
  });
  byId('gallery').replaceChildren(...buttons);
}

export function markInGallery(exhibit: Exhibit): void {
  const strip = byId('gallery');
  for (const button of strip.querySelectorAll('button')) {
    button.ariaCurrent = String(button.value === exhibit.name);
    if (button.value === exhibit.name) reveal(button, strip);
  }
}

/** Unlike `scrollIntoView`, this leaves the page where it is. */
function reveal(button: HTMLElement, strip: HTMLElement): void {
  const [inner, outer] = [button.getBoundingClientRect(), strip.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right)
    strip.scrollLeft += inner.x - outer.x - (outer.width - inner.width) / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    strip.scrollTop += inner.y - outer.y - (outer.height - inner.height) / 2;
}
