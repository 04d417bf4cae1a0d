// The buttons and keys around the slides, and the theme.

const DARK = matchMedia("(prefers-color-scheme: dark)");
let mode = null;

/** Do something with `localStorage`, unless the browser blocks it. */
function ifAllowed(use) {
  try {
    use(localStorage);
  } catch {
    // The theme then lasts as long as the tab.
  }
}

function applyTheme() {
  const dark = mode === "dark" || (mode !== "light" && DARK.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

/** The theme is the book's own setting, which the speaker's view follows too. */
export function followTheme() {
  function read() {
    ifAllowed((storage) => mode = storage.getItem("mode"));
    applyTheme();
  }
  read();
  addEventListener("storage", read);
  DARK.addEventListener("change", applyTheme);
}

export function addTools(deck) {
  const bar = document.querySelector(".tools");
  const tool = (name) => bar.querySelector(`[data-tool=${name}]`);
  const actions = {
    back: () => deck.prev(),
    next: () => deck.next(),
    notes() {
      const showNotes = !deck.getConfig().showNotes;
      tool("notes").ariaPressed = showNotes;
      deck.configure({ showNotes });
      deck.layout();
    },
    print: () => print(),
    speaker: () => deck.getPlugin("notes").open(),
    theme() {
      mode = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
      ifAllowed((storage) => storage.setItem("mode", mode));
      applyTheme();
    },
  };
  for (const [name, action] of Object.entries(actions)) tool(name).onclick = action;
  deck.addKeyBinding({ keyCode: 84, key: "T", description: "Light or dark" }, actions.theme);
  deck.addKeyBinding({ keyCode: 65, key: "A", description: "Notes alongside the slide" }, actions.notes);

  const aim = () => tool("chapter").href = deck.getCurrentSlide().querySelector("a.source").href;
  aim();
  deck.on("slidechanged", aim);

  let resting;
  addEventListener("pointermove", ({ target }) => {
    if (target.closest?.(".lc-widget")) return; // the speaker is showing something
    bar.classList.add("awake");
    clearTimeout(resting);
    resting = setTimeout(() => bar.classList.remove("awake"), 2000);
  });
}
