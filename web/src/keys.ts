import { useLayoutEffect } from "preact/hooks";

function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("input:not([type=checkbox], [type=radio]), textarea, select, dialog *")) return true;
  return (key === "Enter" || key === " ") && target.matches("a, button, summary, input");
}

/** Shortcuts, by KeyboardEvent.key. They leave alone what is typed into a field. */
export function useKeys(actions: Partial<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
