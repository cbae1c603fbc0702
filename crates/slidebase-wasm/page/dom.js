// Small helpers for the document. Text goes in only as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * Leaves the same text alone, so that a screen reader does not repeat it.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Not `disabled`, which would drop the keyboard's focus.
 * @type {(button: HTMLElement, enabled: boolean) => void}
 */
export function setEnabled(button, enabled) {
  button.ariaDisabled = String(!enabled);
}

/** @type {(id: string, act: () => void) => void} */
export function onPress(id, act) {
  element(id).addEventListener("click", () => {
    if (element(id).ariaDisabled !== "true") act();
  });
}

/**
 * Enter submits, even from a text area.
 * @type {(id: string, act: () => void) => void}
 */
export function onSubmit(id, act) {
  const form = element(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  form.querySelector("textarea")?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
}

/** @type {(target: HTMLElement, variables: Record<string, number | string>) => void} */
export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value));
  }
}

/** @type {(count: number) => string} */
export const movesInWords = (count) => (count === 1 ? "1 move" : `${count} moves`);
