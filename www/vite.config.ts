import { defineConfig } from 'vite';

/** It is written into each page, since it has to work when the page's own scripts do not arrive. */
const ON_MISSING_SCRIPT = `addEventListener('error', ({ target }) => {
  const alert = document.getElementById('alert');
  if (target instanceof HTMLScriptElement && alert) alert.textContent = 'This page did not load. Check your connection, and reload it.';
}, true);`;

export default defineConfig({
  // Relative URLs let the site be served from any folder.
  base: './',
  plugins: [
    {
      name: 'explain-failed-loads',
      transformIndexHtml: () => [
        { tag: 'script', children: ON_MISSING_SCRIPT, injectTo: 'head' },
        { tag: 'noscript', children: 'This page needs JavaScript.', injectTo: 'body-prepend' },
      ],
    },
  ],
  build: {
    target: 'es2022',
    // three.js alone is larger than the default limit.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: ['index.html', 'editor.html', 'race.html', 'smoothing.html'] },
  },
});
