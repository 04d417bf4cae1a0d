// Papa Parse, for the playground's page. In a notebook, lclib/playground/splitting.py does this job.

import Papa from "papaparse";

/** The rows of cells in a text. If they are not `whole`, the next row has a stray quotation mark. */
globalThis.lcSplit = (text, separator) => {
  const { data, errors } = Papa.parse(text, { delimiter: separator, newline: "\n" });
  return { rows: data.slice(0, errors[0]?.row), whole: !errors.length };
};
