// The elements that templates/marking.html has ready.

export const $ = (id) => document.getElementById(id);

/** Show a dialog. Resolves to whether it was confirmed. */
export function confirmed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.onclose = () => resolve(dialog.returnValue === "yes"));
}
