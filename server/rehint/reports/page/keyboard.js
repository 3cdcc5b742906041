// Keeps the page usable without a mouse. A control that is drawn anew is known again by its `focusKey`.

const MOVES = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity };

/** Makes many links one stop for Tab, with the arrow keys to move among them. */
export function oneTabStop(links, first = links[0]) {
  links.forEach((item, index) => {
    item.tabIndex = item === first ? 0 : -1;
    item.onkeydown = (event) => {
      if (!Object.hasOwn(MOVES, event.key) || event.altKey || event.metaKey) return;
      event.preventDefault();
      links[Math.max(0, Math.min(links.length - 1, index + MOVES[event.key]))].focus();
    };
    item.onfocus = () => {
      for (const other of links) other.tabIndex = other === item ? 0 : -1;
    };
  });
}

/** Failing that very control, the focus goes to the first one of the same part of the page. */
export function focusAgain(focusKey) {
  const controls = [...document.querySelectorAll("a, button")].filter((control) => control.focusKey);
  const part = focusKey.split(":")[0];
  const kin = controls.filter((control) => control.focusKey.split(":")[0] === part && control.tabIndex === 0);
  (controls.find((control) => control.focusKey === focusKey) ?? kin[0])?.focus();
}
