// An experiment as Python to take away. The reader's names are only in the link, which escapes them.

/** Python that trains the same model on the same points. */
export function experimentAsPython(link, settings, epochs, scaled) {
  const { model, hidden, activation, grid, loss, rate, decay, batch, held, seed } = settings;
  const name = model === "net" ? "TwoLayerNet" : "LinearClassifier";
  const X = (part) => (model === "grid" ? `basis.gaussian_grid(${part}.X, ${grid})` : `${part}.X`);
  const lines = [
    `from lclib import ${name}${model === "grid" ? ", basis" : ""}`,
    "from lclib.playground import Experiment",
    "",
    `link = "${link}"`,
    "train, held = Experiment(link).split()",
    `X, y = ${X("train")}, train.y`,
    `untrained = ${name}(`,
    `    ${model === "net" ? `hidden=${hidden}, activation="${activation}", ` : ""}loss="${loss}",`,
    `    learning_rate=${rate}, weight_decay=${decay}, batch_size=${batch},`,
    `    epochs=${epochs}, momentum=0, schedule="constant", seed=${seed},`,
    ")",
    "*_, model = untrained.steps(X, y)  # as fit, but a bad run is no error",
    'print("training accuracy", model.score(X, y))',
  ];
  if (held) lines.push(`print("held-out accuracy", model.score(${X("held")}, held.y))`);
  if (scaled) lines.push("# Experiment(link).units.to_board(X) scales new rows as the board scaled these.");
  return lines.join("\n") + "\n";
}
