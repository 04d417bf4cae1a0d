// The libraries that read a table, for the playground's page. In a notebook, splitting.py does their jobs.

import { chardet } from "jschardet";
import Papa from "papaparse";

const ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"];

globalThis.lcReader = {
  /** A file's `text`, and whether its encoding was `guessed`, as that of Excel's plain CSV is. */
  decode(bytes) {
    const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
    const text = new TextDecoder(encoding?.replace(/-sig$/i, "")).decode(bytes);
    return { text, guessed: !/^utf/i.test(encoding) };
  },

  /** The rows of cells in a text. If they are not `whole`, the next row has a stray quotation mark. */
  split(text, separator) {
    const { data, errors } = Papa.parse(text, { delimiter: separator, newline: "\n" });
    return { rows: data.slice(0, errors[0]?.row), whole: !errors.length };
  },
};
