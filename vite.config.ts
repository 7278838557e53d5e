import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // The server decides where the files live, so they refer to each other by relative paths.
  base: './',
  logLevel: 'warn',
  publicDir: false,
  cacheDir: '.cache/vite',
  plugins: [react()],
  build: {
    outDir: 'dist/web',
    manifest: 'manifest.json',
    // For older browsers `light-dark()` would be rewritten in a way that ignores the user's choice of scheme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      input: { prebuilt: 'libs/ui/browser/main.ts', reference: 'apps/web/main.ts' },
      // Leaves the thousands of unused icons unread.
      experimental: { lazyBarrel: true },
      checks: { largeBarrelModules: false },
      // Lets `#ui` hand each page only the parts that it uses.
      treeshake: {
        moduleSideEffects: [{ test: /libs\/ui\/browser\/(?!main\.ts).*\.tsx?$/, sideEffects: false }],
      },
    },
  },
});
