import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the site be served from any folder.
  base: './',
  build: {
    target: 'es2022',
    // three.js alone is larger than the default limit.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: ['index.html', 'race.html', 'smoothing.html'] },
  },
});
