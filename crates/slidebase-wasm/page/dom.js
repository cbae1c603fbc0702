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
 * After a choice by mouse or finger the focus goes to the board, so that an arrow key moves a tile and
 * does not choose again. Someone who is choosing with the arrow keys keeps it.
 * @type {(field: HTMLSelectElement, act: () => void) => void}
 */
export function onChoice(field, act) {
  let isUsingKeys = false;
  field.addEventListener("keydown", () => {
    isUsingKeys = true;
  });
  for (const type of ["pointerdown", "blur"]) {
    field.addEventListener(type, () => {
      isUsingKeys = false;
    });
  }
  field.addEventListener("change", () => {
    act();
    if (!isUsingKeys) element("board").focus({ preventScroll: true });
  });
}

/**
 * In a text area Enter submits with Ctrl, or if the text `isWhole`, and otherwise starts a line.
 * @type {(id: string, act: () => void, isWhole?: (text: string) => boolean) => void}
 */
export function onSubmit(id, act, isWhole) {
  const form = element(id, HTMLFormElement);
  const area = form.querySelector("textarea");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  area?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (!event.ctrlKey && !event.metaKey && !isWhole?.(area.value)) return;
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

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 */
export function newElement(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/** @type {(count: number) => string} */
export const movesInWords = (count) => (count === 1 ? "1 move" : `${count} moves`);
