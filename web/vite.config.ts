import { defineConfig } from "vite";

// cmake/web.cmake builds these files into the program by name.
export default defineConfig({
  logLevel: "warn",
  build: {
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
});
