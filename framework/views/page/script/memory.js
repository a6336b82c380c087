// The reader's choices, kept in the address so that they outlive a reload and can be sent on.
/* exported recall, remember, rememberedSelect */

const memory = new URLSearchParams(location.hash.slice(1));

// `remember` causes no such event, so the reader has changed the address.
addEventListener("hashchange", () => location.reload());

/** @param {string} key */
function recall(key) {
  return memory.get(key);
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  if (recall(key) === value) return;
  memory.set(key, value);
  try {
    history.replaceState(null, "", `#${memory}`);
  } catch {
    // Browsers refuse this in a sandbox, or when it comes too often. The page works without it.
  }
}

/**
 * Gives `select` the value that it had, and remembers the next.
 * @param {HTMLSelectElement} select
 * @param {() => void} onChange
 */
function rememberedSelect(select, onChange) {
  const option = [...select.options].find(({ value }) => value === recall(select.id));
  if (option) option.selected = true;
  select.addEventListener("change", () => {
    remember(select.id, select.value);
    onChange();
  });
  return select;
}
