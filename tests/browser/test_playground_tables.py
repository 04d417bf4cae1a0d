"""From a reader's table to the board, and from the board to a file and back, without a page."""

import csv
import io

import numpy as np
import pytest
from modules import expose
from playground.links import SCALED, STORED

from book.tables import splitter
from lclib.playground import Experiment, Playground
from lclib.playground.drawing import WEB
from lclib.playground.splitting import decode, split_cells

LOAD = """async ([bytes, changes, inKernel]) => {
  try {
    const file = new Blob([typeof bytes === "string" ? bytes : new Uint8Array(bytes)]);
    const kernel = {decode: (bytes) => kernelDecode([...bytes]), split: kernelSplit};
    const table = await readTable(file, inKernel ? kernel : lcReader);
    const board = boardIn(table, format)
      ?? place(table, {...firstChoice(table), ...changes}, format);
    const settings = {...readLink("v=1&held=" + (changes.held ?? 20), format).settings, data: null};
    const points = "held" in board.points[0] ? board.points : dealt(board.points, settings.held);
    const link = writeLink({settings, points, units: board.units}, format);
    return [link, board.notes?.join(" ") ?? ""];
  } catch (error) {
    if (!(error instanceof BadTable)) throw error;
    return [null, error.message];
  }
}"""


@pytest.fixture(scope="module")
def js(browser):
    page = browser.new_page()
    names = "spreadsheet", "placing", "csv", "link", "run", "numerals", "units", "shelf"
    expose(page, [WEB / f"{name}.js" for name in names])
    page.add_script_tag(path=splitter())
    page.expose_function("kernelSplit", split_cells)
    page.expose_function("kernelDecode", lambda content: decode(bytes(content)))
    page.evaluate("data => { window.format = data }", Playground().page_data())
    yield page.evaluate
    page.close()


@pytest.fixture
def load(js):
    """A file's link, or None, and what the page says of it. Both libraries must agree."""

    def result(content, both=True, **changes):
        given = list(content) if isinstance(content, bytes) else content
        in_book = js(LOAD, [given, changes, False])
        assert not both or js(LOAD, [given, changes, True]) == in_book
        return in_book

    return result


def rows_of(link):
    """The board in the table's own terms, sorted."""
    (X, y), units = Experiment(link).points, Experiment(link).units
    return sorted([*x, units.classes[j]] for x, j in zip(units.from_board(X).round(9).tolist(), y))


PEOPLE = [
    [152.5, 1048, "élite"],
    [171, 1190, "junior"],
    [193.5, 1075, "élite"],
    [160, 1002, "junior"],
    [181.5, 1133, "élite"],
    [166, 1100, "junior"],
    [175, 1060, "élite"],
]
CLEAN = "height,pay,team\n" + "".join(f"{a},{b},{c}\n" for a, b, c in PEOPLE)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def each_row(form, header="height,pay,team"):
    rows = (form.format(*row, i=i) for i, row in enumerate(PEOPLE))
    return "\n".join([header, *rows])


SAVED_AS = {
    **{name: CLEAN.replace(",", name) for name in ["\t", ";", "|", ":", " ", "   ", ", "]},
    "decimal comma": EUROPEAN,
    "decimal comma and tabs": EUROPEAN.replace(";", "\t"),
    "decimal comma in quotes": '"' + EUROPEAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "thousands": each_row('{0},"{1:,}",{2}'),
    "thousands with points": EUROPEAN.replace(";1", ";1."),
    "thousands with spaces": EUROPEAN.replace(";1", ";1\u202f"),
    "currency": each_row("{0},£{1},{2}"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's plain CSV": EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "Excel's hint": "sep=;\n" + EUROPEAN,
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title": "Heights, pay, and teams\nYear,2024\n\n" + CLEAN,
    "padded title": "Survey, 2024;;\n;;\n" + EUROPEAN,
    "empty columns": each_row(",{0},,{1},{2},,", ",height,,pay,team,,"),
    "index": each_row("{i},{0},{1},{2}", ",height,pay,team"),
    "label first": each_row("{2},{0},{1}", "team,height,pay"),
    "remarks": each_row('{0},{1},{2},"12:30:0{i}\n""late"", {i}"', "height,pay,team,remark"),
    "letter case": CLEAN.replace("junior", "JUNIOR ", 1),
    "row of units": CLEAN.replace("team\n", "team\ncm,£,\n"),
    "total": CLEAN + "1199.5,7608,Total\n",
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_is_the_same_however_it_was_saved(load, content):
    link, _ = load(content)
    assert rows_of(link) == sorted(PEOPLE) and Experiment(link).units.columns == (
        "height",
        "pay",
        "team",
    )


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (CLEAN.split("\n", 1)[1], ("column 1", "column 2", "column 3")),
        (each_row("{0},{1},{2}", "2023,2024,team"), ("2023", "2024", "team")),
        (each_row("{0},{1},{2}", "0,1,2"), ("0", "1", "2")),
        (each_row("{0},{1},{2}", "Na,K,team"), ("Na", "K", "team")),
        (each_row("{0} cm,{1},{2}"), ("height (cm)", "pay", "team")),
    ],
)
def test_the_columns_get_names(load, content, columns):
    link, _ = load(content)
    assert rows_of(link) == sorted(PEOPLE) and Experiment(link).units.columns == columns


def test_numbers_as_spreadsheets_write_them(js):
    numbers = {"−2,5": -2.5, "1.234,5": 1234.5, "1,234.5": 1234.5, "1'234": 1234, "0,125": 0.125}
    numbers |= {"1.234.567": 1234567, "1,23,456": 123456, "1,5E+3": 1500, ".5": 0.5, "12 %": 12}
    numbers |= {"(4)": -4, "4-": -4, "-$3": -3, "3,50 €": 3.5, "１２": 12, "1,234": None}
    assert js("cells => cells.map((cell) => numberIn(cell))", list(numbers)) == [*numbers.values()]
    words = ["", "-", ".", "e5", "1e999", "Infinity", "0x10", "1.2.2024", "2024-01-02", "1 2", "2²"]
    assert js("cells => cells.filter(isNumber)", words) == []


def test_an_ambiguous_number_is_asked_about(load):
    content = "a;b;c\n1,250;3;x\n2,500;4;y\n"
    assert load(content) == [
        None,
        "“1,250” in row 2 could be 1250 or 1.25. Choose its decimal mark",
    ]
    assert rows_of(load(content, mark="comma")[0]) == [[1.25, 3, "x"], [2.5, 4, "y"]]
    assert rows_of(load(content, mark="point")[0]) == [[1250, 3, "x"], [2500, 4, "y"]]
    assert rows_of(load(content.replace(",", ".").replace(";", ","))[0])[0] == [1.25, 3, "x"]


def test_other_columns_can_be_chosen(load):
    content = each_row("{0},{1},{2},{i}.5,-1", "height,pay,team,age,fixed")
    assert rows_of(load(content, across=3, up=0)[0])[1] == [1.5, 171, "junior"]
    assert "“fixed” is -1 in every row" in load(content, up=4)[1]
    assert "there is one class" in load(content, label=4)[1]
    assert "different in every row" in load(content, label=0)[1]


def test_it_says_which_rows_it_left_out(load):
    link, notes = load("Title\n" + CLEAN + "\nNA,1,junior\ntall,2,junior\n3,4,\n5,6,élite,7\n8\n")
    assert rows_of(link) == sorted(PEOPLE)
    assert notes == (
        "Skipped row 1, above the columns' names. "
        "Left out 2 rows with no number for “height” (rows 11 and 12). "
        "Left out 1 row with nothing for “team” (row 13). "
        "Left out 1 row with too many cells (row 14). "
        "Left out 1 row with no number for “pay” (row 15)."
    )
    assert "“pay” reaches 999999 in row 16" in load(CLEAN + CLEAN[16:] + "170,999999,junior")[1]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_letters_are_read_and_a_guess_is_owned(load, encoding):
    link, notes = load(CLEAN.replace("height,pay", "Größe,€ – net").encode(encoding))
    assert Experiment(link).units.columns == ("Größe", "€ – net", "team")
    assert ("CSV UTF-8" in notes) == (encoding == "cp1252")
    assert "CSV UTF-8" not in load(CLEAN.replace("é", "e").encode(encoding))[1]


@pytest.mark.parametrize("name", ["NA", "n/a", "null", "NaN", "?"])
def test_any_text_names_a_class(load, name):
    link, notes = load(each_row("{0},{1},{2},{i}.5", "height,pay,team,age").replace("junior", name))
    assert rows_of(link) == sorted([a, b, c.replace("junior", name)] for a, b, c in PEOPLE)
    assert f"Took “{name}” for a class, with 3 rows" in notes


def test_too_many_rows_and_classes_are_thinned_in_proportion(load):
    sizes = {"a": 3000, "b": 10, "c": 1500, "d": 490, "e": 3, "f": 2}
    names = np.repeat(list(sizes), list(sizes.values()))
    link, notes = load("u,v,k\n" + "".join(f"{i},{i % 7},{k}\n" for i, k in enumerate(names)))
    X, y = Experiment(link).points
    assert np.bincount(y).tolist() == [600, 2, 300, 98] and np.ptp(X[y == 0, 0]) > 0.9
    assert "largest 4 of 6. Left out 5 rows of “e” and “f”" in notes
    assert "random sample of the 5,000 usable rows" in notes


@pytest.mark.parametrize(("count", "period"), [(2000, 2), (3000, 3), (1000, 5), (400, 2)])
def test_rows_that_come_in_a_pattern_are_sampled_and_held_out_evenly(load, count, period):
    """The second column is a row's place in the pattern, and each class has every place."""
    rows = (f"{i % 97}.5,{i % period},{'pq'[2 * i // count]}\n" for i in range(count))
    text = "u,v,k\n" + "".join(rows)
    for held in 20, 50:
        link, _ = load(text, both=False, held=held)
        assert load(text, both=False, held=held)[0] == link
        for X, _ in Experiment(link).split():
            _, counts = np.unique(X[:, 1], return_counts=True)
            assert counts / len(X) == pytest.approx([1 / period] * period, abs=0.1)


@pytest.mark.parametrize("rare", [slice(0, None, 2), slice(7, 8)], ids=["alternate", "one"])
def test_the_label_is_found_and_every_class_kept_wherever_its_rows_stand(load, rare):
    names = np.full(2000, "p")
    names[rare] = "q"
    rows = (f"{i % 97}.5,{i % 89},{name},{i % 83}\n" for i, name in enumerate(names))
    experiment = Experiment(load("u,v,k,w\n" + "".join(rows), both=False)[0])
    assert experiment.units.columns == ("u", "v", "k")
    assert np.bincount(experiment.points.y)[1] == max(1, (names == "q").sum() // 2)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [("3 1", [3, 1]), ("1 -1", [1, 0]), ("10 9 9.0", [1, 0, 0]), ("AA Aa aa", [2, 1, 0])],
)
def test_classes_are_numbered_in_order(load, labels, classes):
    rows = (f"{i}.5,{i * i},{label}" for i, label in enumerate(labels.split()))
    X, y = Experiment(load("\n".join(["u,v,class", *rows]))[0]).points
    assert y[X[:, 0].argsort()].tolist() == classes


def test_any_scale_fills_the_board_and_its_export_loads_back_exactly(js, load):
    rng = np.random.default_rng(0)
    for _ in range(30):
        spread = 10 ** rng.uniform(-12, 12, 2)
        X = spread * (rng.normal(size=(12, 2)) + rng.choice([0, -5, 1e5], 2))
        text = "".join(f"{a!r},{b!r},{'pq'[i % 2]}\n" for i, (a, b) in enumerate(X.tolist()))
        link, _ = load("u,v,k\n" + text, both=False)
        board, units = Experiment(link).points.X, Experiment(link).units
        assert (np.ptp(board, axis=0) > 1.35).all()
        gaps = np.abs(units.to_board(X)[:, None] - board).max(axis=2)
        assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.00501
        assert load(js("link => boardAsCsv(readLink(link, format))", link), both=False)[0] == link
        marks = js("axis => ticks(axis)", {"centre": units.centre[0], "step": units.step[0]})
        values = [[float(text.replace("−", "-")), 0] for _, text in marks]
        assert units.to_board(values)[:, 0] == pytest.approx([x for x, _ in marks], abs=1e-6)


def test_an_export_keeps_names_as_text_and_loads_back_with_its_split(js, load):
    saved = js("link => boardAsCsv(readLink(link, format))", SCALED["link"])
    header, *rows = csv.reader(io.StringIO(saved.lstrip("\ufeff")))
    assert header == ["Größe (cm)", "'=1+1 \"&#", "kind", "x1", "x2", "class", "held"]
    assert [[float(cell) for cell in row[:2]] for row in rows] == SCALED["values"]
    assert load(saved, held=50)[0] == SCALED["link"]
    for name in "%40a", "%2Ba", "-a", "%27%3Da", "%27a", "-1", "NA", "1%3B2%3B3":
        link = SCALED["link"].replace("%3Cimg%3E", name)
        saved = js("link => boardAsCsv(readLink(link, format))", link)
        cell = list(csv.reader(io.StringIO(saved)))[2][2]
        assert cell == "-1" or cell[0] not in "=+-@"
        assert load(saved, held=50)[0] == link
    changed = load(saved.replace("176.25", "180"))[0]  # now an ordinary table
    assert 180 in [row[0] for row in rows_of(changed)]


def test_a_plain_export_loads_back_unscaled_even_from_a_european_spreadsheet(load):
    saved = "x1,x2,class\n-1,-1,0\n1,1,3\n0.25,-0.5,1\n-0.07,0.99,3\n0,0,0\n"
    for content in saved, saved.replace(",", ";").replace(".", ","):
        assert load(content)[0] == "v=1&points=" + STORED["link"].split("points=")[1]
    assert rows_of(load("x1,x2,class\n0.25,0.5,2\n")[0]) == [[0.25, 0.5, "2"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("a,b,c\n", "only one row"),
        ('"a";"b";"c"\n', "only one row"),
        ("Dear reader,\nthis is a letter.\n", "two columns of numbers"),
        ("a,b\n1,2\n3,4\n", "a third for the classes"),
        (b"PK\x03\x04\x00\x00", "save it as CSV"),
        (CLEAN.replace("171,", '171,"'), "row 3 has a quotation mark"),
        ("a,b,c\n1,5,2,5,x\n3,5,4,5,y\n", "names 3 columns, but the rows below it have 5"),
        (("1," * 1001 + "\n") * 2, "more than 1,000 columns"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(load, content, cause):
    link, message = load(content)
    assert link is None and cause in message


def test_an_oversized_file_is_refused_unread(js):
    assert "larger than 8 MB" in js(
        "readTable({size: 8000001}, {}).catch((error) => error.message)"
    )


def test_drawings_that_were_stored_in_format_1_open_and_none_is_pushed_out(js):
    stored = f'[{{"link": "{STORED["link"]}", "title": "5 points"}}]'
    js("text => localStorage.setItem('lclib:1:book:drawings:playground', text)", stored)
    js("""localStorage.setItem("lclib:1:book:board:book", '{"link": "v=1&data=xor"}')""")
    assert js("[drawings()[0].link, lastBoard('book')]") == [STORED["link"], "v=1&data=xor"]
    js("for (let i = 0; i < 200; i++) shelve({link: `${i}`})")
    links = js("drawings().map(({link}) => link)")
    assert links == [*map(str, range(199, -1, -1)), STORED["link"]]
