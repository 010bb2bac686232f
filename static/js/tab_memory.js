// What this tab remembers from page to page. With storage blocked or full, it remembers nothing.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    else sessionStorage.removeItem(key);
  } catch {
    // The page itself still holds it.
  }
}

// What is remembered of a page holds in both languages.
export const withoutLanguage = (address) => address.replace(/^\/en\//, "/");
export const page = withoutLanguage(location.pathname);

export const isAfterSwitchingLanguage = recall("switching") === page;
remember("switching", null);
document.addEventListener("click", ({ target }) => target.closest("[data-language]") && remember("switching", page));
