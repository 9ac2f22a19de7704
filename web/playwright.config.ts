import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const found = execSync("type -P chromium chromium-browser google-chrome | head -n 1", {
  shell: "bash",
  encoding: "utf8",
});

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: { executablePath: found.trim(), args: ["--disable-gpu", "--disable-quic"] } },
});
