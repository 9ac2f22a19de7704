import { useEffect, useState } from "preact/hooks";

const system = matchMedia("(prefers-color-scheme: dark)");
const isDark = (): boolean => (localStorage.getItem("theme") ?? (system.matches ? "dark" : "light")) === "dark";

export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

/** Going back to the system's own choice follows the system again. */
export function toggleTheme(): void {
  if (isDark() !== system.matches) localStorage.removeItem("theme");
  else localStorage.setItem("theme", isDark() ? "light" : "dark");
  applyTheme();
  system.dispatchEvent(new Event("change"));
}

export function useIsDark(): boolean {
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const update = (): void => setDark(isDark());
    system.addEventListener("change", update);
    return () => system.removeEventListener("change", update);
  }, []);
  return dark;
}
