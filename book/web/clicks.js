// The explorers and listings of a deck, which move with its clicks.

/** Send the explorer on a stage to these positions of its controls. */
export function go(stage, state) {
  stage.querySelector(".lc-explorer").dispatchEvent(new CustomEvent("lc-go", { detail: state }));
}

/** A slide is the same on a phone and on paper, so a widget keeps the rules that it has on a large screen. */
function asOnLargeScreen({ cssRules = [] }) {
  for (const rule of cssRules) {
    if (/print|screen/.test(rule.media?.mediaText)) {
      rule.media.mediaText = rule.media.mediaText === "screen" ? "all" : "not all";
    }
    asOnLargeScreen(rule);
  }
}

/** Put a copy of its explorer on a stage, and wait until it has been drawn. */
export function mount(stage) {
  const { innerHTML } = document.querySelector(`template[data-explorer="${stage.dataset.explorer}"]`);
  stage.append(document.createRange().createContextualFragment(innerHTML));
  for (const { sheet } of stage.querySelectorAll("style")) asOnLargeScreen(sheet);
  return new Promise((drawn) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      drawn();
    }).observe(stage, { subtree: true, childList: true });
  });
}

/** Bring each explorer and listing of a slide to the last of its `@then`s that has been clicked. */
export function follow(slide, forward = false) {
  const steps = new Map();
  let owner;
  for (const node of slide.querySelectorAll("[data-stepped], .then.visible")) {
    if (node.matches(".then")) steps.get(owner).push(node);
    else steps.set(owner = node, []);
  }
  for (const [node, clicked] of steps) {
    if (node.dataset.step === String(clicked.length)) continue; // what the speaker moved stays moved
    node.dataset.step = clicked.length;
    if (node.dataset.states) {
      go(node, JSON.parse(node.dataset.states)[clicked.length]);
      if (forward && clicked.at(-1)?.hasAttribute("data-play")) node.querySelector("[aria-label=Play]").click();
    } else {
      for (const line of node.children) line.classList.toggle("lit", line.matches(`[data-lit~="${clicked.length}"]`));
    }
  }
}
