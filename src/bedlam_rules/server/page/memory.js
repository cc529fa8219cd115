// What the page remembers. A browser may block storage, and then the tab's history serves.

export const tab = {
  get: (key) => history.state?.[key] ?? null,
  set: (key, value) => history.replaceState({ ...history.state, [key]: value }, ""),
};

export const device = {
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return tab.get(key);
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    } catch {
      tab.set(key, value);
    }
  },
};

/** For what is not of one room, since one site may have several games. */
export const ofThisGame = (key) => `${key} ${location.pathname}`;
