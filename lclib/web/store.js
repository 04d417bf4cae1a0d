// What widgets keep in the browser: the playground anywhere, and quizzes and practice in a notebook. Each item has a key
// of its own, so tabs can't undo each other.
//
// Format 1: the key is `lclib:1:book:KIND:NAME`, and the value is JSON.
//   quiz     {choice, right}
//   practice {KEY: value}              named `record`: the entries of exercises/practising/web/record.js
//   board    {link}                    where the reader left a playground
//   drawings [{link, title}]           the playground's points that the reader made, newest first

export const REFUSED = "This browser will not keep your work, so it goes when you leave the page.";

export function createStore() {
  const prefix = "lclib:1:book:";
  const unkept = new Map(); // what the browser refused lasts as long as the page
  const key = (kind, name) => `${prefix}${kind}:${name}`;
  const announce = (key) => dispatchEvent(new CustomEvent("lc-stored", { detail: key }));

  return {
    get(kind, name) {
      if (unkept.has(key(kind, name))) return unkept.get(key(kind, name));
      try {
        return JSON.parse(localStorage.getItem(key(kind, name)));
      } catch {
        return null;
      }
    },

    /** Keep a value, or forget it if it is null. Returns whether the browser agreed. */
    set(kind, name, value) {
      try {
        if (value) localStorage.setItem(key(kind, name), JSON.stringify(value));
        else localStorage.removeItem(key(kind, name));
        unkept.delete(key(kind, name));
      } catch {
        unkept.set(key(kind, name), value);
      }
      announce(key(kind, name));
      return !unkept.has(key(kind, name));
    },

    /** Call `changed` when this page or another tab changes the item, or any item if none is named. */
    watch(changed, kind, name) {
      const heard = (changedKey) => (kind ? changedKey === key(kind, name) : changedKey?.startsWith(prefix));
      addEventListener("lc-stored", ({ detail }) => heard(detail) && changed());
      addEventListener("storage", ({ key }) => heard(key) && changed());
    },
  };
}
