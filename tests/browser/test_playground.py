"""The playground, used as a reader would use it: in a page, in the book and in JupyterLab."""

import itertools
import re

import nbformat
import numpy as np
import pytest
from playground.links import SCALED, STORED
from playwright.sync_api import expect

from benchmarks.lab import KERNEL
from book.tables import splitter
from lclib import datasets
from lclib.playground import Experiment, Playground

PATIENT = {"timeout": 60_000}  # for training, or a kernel, on a busy machine


TABLE = '''Club members, été;;;

no;<b>height</b>;weight;"team ""A"""
1;152,5;48;<img>
2;171;90;=1+1
3;193,5;75;<img>
4;160;NA;=1+1
5;166;61;=1+1
'''


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("playground") / "playground.html"
    start = '<!doctype html><html lang="en"><title>Test</title><meta charset="utf-8">'
    end = '<h2 id="later">Later</h2><a href="#later">Heading</a> <a href="#v=1&data=xor">XOR</a>'
    script = f'<script src="{splitter().as_uri()}"></script>'
    path.write_text(start + script + Playground().page_html() + end, encoding="utf-8")
    return path


@pytest.fixture
def visit(page, path):
    """Load the page afresh, in a window that is quick to paint."""
    page.set_viewport_size({"width": 640, "height": 560})

    def go(link=""):
        if page.url != "about:blank":
            page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{link}")
        expect(page.locator(".lc-says")).not_to_be_empty(**PATIENT)

    return go


def link_of(page):
    return page.locator(".lc-address input").input_value().split("#")[1]


def paste_link(page, link):
    page.locator(".lc-address input").fill(link)
    page.keyboard.press("Enter")


def open_file(page, text):
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    page.locator(".lc-chooser [type=file]").set_input_files(file)


def press(page, name):
    page.locator(f'button:text-is("{name}")').press("Enter")  # far cheaper than a click by role


def spot(page, x1, x2):
    where = "board => (board.scrollIntoView({block: 'nearest'}), board.getBoundingClientRect())"
    box = page.locator(".lc-board").evaluate(where)
    return box["x"] + box["width"] * (1 + x1) / 2, box["y"] + box["height"] * (1 - x2) / 2


def use(page, tool, start, end=None):
    page.locator(f'[type=radio][aria-label="{tool}"]').press("Space")
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    if end:
        page.mouse.move(*spot(page, *end), steps=6)
    page.mouse.up()


def drawn(page):
    return np.column_stack(Experiment(link_of(page)).points)


def near(rows):
    return pytest.approx(np.array(rows), abs=0.021)


def weights(page):
    return page.get_by_role("group", name="Weights and biases").inner_text()


def updates(page):
    return int(page.locator(".lc-playground").get_attribute("data-step"))


def test_add_move_erase_and_undo_by_mouse_and_by_keyboard(page, visit):
    visit("v=1&data=separable&model=linear")
    press(page, "Clear")
    press(page, "Train")
    expect(page.locator(".lc-says")).to_contain_text("at least two classes")
    use(page, "Add class 0", (-0.5, 0.5))
    use(page, "Add class 3", (0.5, -0.25))
    assert drawn(page) == near([[-0.5, 0.5, 0], [0.5, -0.25, 3]])
    use(page, "Move", (-0.5, 0.5), (-1.05, 0))
    use(page, "Erase", (0.5, -0.25))
    assert drawn(page) == near([[-1, 0, 0]])
    press(page, "Undo")
    assert drawn(page) == near([[-1, 0, 0], [0.5, -0.25, 3]])
    use(page, "Add class 1", (-0.8, 0.8), (0.8, 0.8))
    assert (drawn(page)[:, 2] == 1).sum() > 5

    use(page, "Add class 0", (0, 0))  # the keys go on from where the mouse was
    press(page, "Clear")
    page.locator(".lc-board").focus()
    keys = "Space 2 ArrowRight ArrowRight Enter m Space ArrowUp Shift+ArrowUp Space"
    for key in keys.split():
        page.keyboard.press(key)
    assert drawn(page).tolist() == [[0, 0, 0], [0.2, 0.12, 2]]
    page.keyboard.press("e")
    page.keyboard.press("Space")
    assert drawn(page).tolist() == [[0, 0, 0]]


def test_a_finger_draws_on_a_phone_and_does_not_scroll(page, visit):
    page.set_viewport_size({"width": 375, "height": 600})
    visit("v=1&data=empty")
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    path = [spot(page, 0.3, x2) for x2 in np.linspace(-0.8, 0.8, 9)]
    before = page.evaluate("scrollY")
    for i, (x, y) in enumerate(path):
        touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_url(re.compile("points="))
    assert len(drawn(page)) > 4 and page.evaluate("scrollY") == before


def test_drawn_points_are_learnt_and_the_link_repeats_the_run(page, visit):
    visit("v=1&data=empty&seed=5&rate=3&hidden=4")
    use(page, "Add class 0", (-0.8, 0.6), (0.8, 0.6))
    use(page, "Add class 2", (-0.8, -0.6), (0.8, -0.6))
    page.get_by_role("combobox", name="activation").select_option("tanh")
    points, start = drawn(page), weights(page)
    press(page, "Step")
    stepped = weights(page)
    assert updates(page) == 1 and stepped != start

    press(page, "Train")
    expect(page.locator(".lc-numbers")).to_contain_text(re.compile(r"training loss0\.0"), **PATIENT)
    press(page, "Pause")
    expect(page.locator(".lc-says")).to_contain_text("It gets 0 of the")
    made = updates(page)
    use(page, "Add class 0", (0, 0.9))
    assert updates(page) == made  # paused, and an edit keeps what was learnt
    press(page, "Undo")

    page.reload()
    expect(page.get_by_role("combobox", name="activation")).to_have_value("tanh")
    assert (drawn(page) == points).all() and weights(page) == start
    press(page, "Step")
    assert weights(page) == stepped
    press(page, "Reset")
    assert weights(page) == start


def test_the_table_holds_every_weight_where_it_belongs(page, visit):
    visit("v=1&data=blobs&hidden=3&activation=tanh&rate=3&held=0")
    for _ in range(3):
        press(page, "Step")
    rows = [re.findall(r"-?\d+\.\d+", row) for row in weights(page).replace("−", "-").split("\n")]
    *units, b2 = (np.array(row, float) for row in rows if row)
    units, (X, y) = np.array(units), Experiment(page.url).points
    a = np.tanh(X @ units[:, :2].T + units[:, 2]) @ units[:, 3:] + b2
    loss = np.mean(np.log(np.exp(a).sum(axis=1)) - a[np.arange(len(y)), y])
    assert float(page.locator(".lc-numbers dd").nth(2).inner_text()) == pytest.approx(
        loss, abs=0.02
    )
    expect(page.get_by_role("img", name="The response of unit")).to_have_count(3)


def test_a_pause_gets_advice_and_divergence_is_explained(page, visit):
    visit("v=1&data=moons&model=linear&rate=0.001&batch=2")
    press(page, "Train")
    page.wait_for_function("document.querySelector('.lc-playground').dataset.step > 200")
    press(page, "Pause")
    expect(page.locator(".lc-says")).to_contain_text(re.compile(r"ε = \S+ did best"), **PATIENT)

    paste_link(page, "v=1&rate=3&decay=1")
    press(page, "Train")
    expect(page.locator(".lc-says")).to_contain_text(re.compile("diverged.*Lower ε"), **PATIENT)
    expect(page.get_by_role("button", name="Train")).to_be_visible()
    assert not re.search("NaN|Infinity", page.locator(".lc-playground").inner_html())
    assert np.abs(exported(page).W1_).max() > 1e6


def test_a_damaged_link_or_a_heading_changes_nothing(page, visit):
    visit("v=1&data=xor&<img>=1")
    expect(page.get_by_role("alert")).to_contain_text("damaged: there is no setting “<img>”")
    assert len(drawn(page)) == 300 and page.locator("img").count() == 0

    paste_link(page, STORED["link"])
    press(page, "Step")
    address = page.url
    paste_link(page, STORED["link"][:-2])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    page.evaluate("location.hash = 'v=1&data=xo'")
    expect(page.get_by_role("alert")).to_contain_text("data must be")
    expect(page).to_have_url(address)
    page.get_by_role("link", name="Heading").click()
    expect(page).to_have_url(address)
    expect(page.get_by_role("heading", name="Later")).to_be_in_viewport()
    assert updates(page) == 1

    page.get_by_role("link", name="XOR").click()
    expect(page.get_by_role("combobox", name="points")).to_have_value("XOR")
    page.go_back()
    expect(page.get_by_role("combobox", name="points")).to_have_value("your own")
    visit(STORED["link"][:-2])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    assert link_of(page) == STORED["link"]


def test_a_drawing_outlasts_links_other_sets_and_leaving(page, visit):
    visit("v=1&data=empty&model=grid")
    menu = page.get_by_role("combobox", name="points")
    kept = menu.locator("optgroup option", has_text="point")
    use(page, "Add class 1", (-0.5, 0.5), (0.5, 0.5))
    before = link_of(page)
    for _ in range(2):
        page.get_by_role("slider", name="rate").press("ArrowRight")
    drawing = link_of(page)
    page.get_by_role("link", name="XOR").click()
    expect(page.locator(".lc-says")).to_contain_text("Your own points are kept")
    for expected in drawing, before:  # a slider's moves are one step
        press(page, "Undo")
        assert link_of(page) == expected

    visit("later")  # back by the sidebar, or by a link to a heading
    assert link_of(page) == before
    visit("v=1&data=rings")  # by a chapter's link
    press(page, "Undo")
    assert link_of(page) == before

    menu.select_option("moons")
    use(page, "Add class 2", (0, 0))
    expect(kept).to_have_text([re.compile("^201 points"), re.compile(r"^\d+ points")])
    menu.select_option(label=kept.last.inner_text())
    assert link_of(page) == before


def test_nothing_leaves_the_menu_until_the_reader_asks(page, visit):
    visit(STORED["link"])  # a link's own points are kept too
    menu = page.get_by_role("combobox", name="points")
    kept = menu.locator("optgroup option", has_text="point")
    links = [link_of(page)]
    for x in -0.5, 0.5:
        press(page, "Clear")
        use(page, "Add class 0", (x, 0))
        links.append(link_of(page))
    open_file(page, TABLE)
    expect(page.locator(".lc-chooser")).to_contain_text("4 points")
    links.append(link_of(page))
    press(page, "Clear")
    page.reload()
    expect(kept).to_have_count(4)
    for i, link in enumerate(reversed(links)):
        menu.select_option(element=kept.nth(i).element_handle())
        assert link_of(page) == link

    menu.select_option("forget these…")  # Playwright declines the question
    expect(menu).to_have_value("your own")
    expect(kept).to_have_count(4)
    page.once("dialog", lambda dialog: dialog.accept())
    menu.select_option("forget these…")
    expect(kept).to_have_count(0)
    assert link_of(page) == STORED["link"]


def test_start_afresh_leaves_nothing_of_the_playground_even_in_an_open_tab(page, site):
    page.goto((site / "chapters/playground.html").as_uri())
    open_file(page, TABLE)
    page.wait_for_url(re.compile("points="))
    front = page.context.new_page()
    front.goto((site / "chapters/index.html").as_uri())
    press(front, "Start afresh")
    expect(front.get_by_role("dialog")).to_contain_text("drawings and tables (1)")
    press(front, "Remove it all")
    page.wait_for_url(re.compile("#v=1$"))
    press(page.locator(".lc-playground"), "Undo")
    assert link_of(page) == "v=1" and "team" not in page.locator(".lc-playground").inner_html()
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "lclib" in key] == []


def test_it_says_when_the_storage_or_the_board_is_full(page, visit):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    visit("v=1&data=empty")
    use(page, "Add class 0", (0, 0))
    expect(page.get_by_role("alert")).to_contain_text("will not keep your work")
    assert len(Experiment(page.url).points.y) == 1

    full = Playground("v=1&model=linear")
    full.points = datasets.spirals(1000, k=2)
    paste_link(page, full.link)
    use(page, "Add class 0", (0, 0))
    expect(page.get_by_role("alert")).to_contain_text("The board is full")


def test_a_table_is_opened_dropped_pasted_and_saved(page, visit, axe):
    def send(kind, text):
        event = """(board, [kind, text]) => {
          const data = new DataTransfer();
          if (kind === "drop") data.items.add(new File([text], "dropped.csv"));
          else data.setData("text/plain", text);
          const init = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
          board.focus();
          board.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, init));
        }"""
        page.locator(".lc-board").evaluate(event, [kind, text])

    def saved():
        with page.expect_download() as download:
            press(page, "Download CSV")
        return download.value.path().read_text("utf-8")

    page.on("filechooser", lambda _: None)  # Playwright starts to listen too late for a key press
    visit(STORED["link"])
    assert saved() == "x1,x2,class\n-1,-1,0\n1,1,3\n0.25,-0.5,1\n-0.07,0.99,3\n0,0,0\n"
    report, alert = page.locator(".lc-chooser .lc-note"), page.get_by_role("alert")
    page.get_by_role("button", name="Your data").press("Enter")
    with page.expect_file_chooser():
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    open_file(page, TABLE)
    expect(report).to_contain_text(re.compile("4 points from “club.csv”.*Left out.*row 7"))
    expect(page.locator(".lc-across")).to_have_text("150160170180190<b>height</b> (x₁)")
    page.get_by_text("This experiment in Python").click()
    assert axe(page, ".lc-playground") == [] and page.locator("img, b").count() == 0
    page.get_by_role("combobox", name="across").press("ArrowUp")
    expect(page.locator(".lc-across")).to_contain_text("no (x₁)")
    page.get_by_role("combobox", name="across").press("ArrowDown")
    use(page, "Add =1+1", (0, 0))
    table, file = link_of(page), saved()
    assert exported(page).classes_.tolist() == [0, 1] and "'=1+1" in file

    send("drop", "no table")
    expect(alert).to_contain_text("can't take “dropped.csv”")
    send("paste", "a\tb\tc\n1,250\t3\tx\n2,500\t4\ty")
    expect(alert).to_contain_text("could be 1250 or 1.25")
    assert link_of(page) == table
    page.get_by_role("combobox", name="decimal mark").select_option("comma: 1,5")
    expect(report).to_contain_text("2 points from the pasted text")
    send("drop", file)
    expect(report).to_contain_text("5 points")
    assert link_of(page) == table
    for _ in range(4):  # the file, the paste, the point, and the table with its choices
        press(page, "Undo")
    assert link_of(page) == STORED["link"]


def exported(page):
    names = {}
    exec(page.get_by_label("Python code").input_value(), names)
    return names["model"]


def test_the_exported_code_runs_with_the_same_settings_and_split(page, visit):
    visit("v=1&data=empty")
    use(page, "Add class 0", (-0.5, 0))
    use(page, "Add class 1", (0.5, 0))
    assert exported(page).predict([[-0.5, 0], [0.5, 0]]).tolist() == [0, 1]

    kinds = itertools.product(["linear", "grid", "net"], ["logistic", "hinge"])
    sets = itertools.cycle([(0, 1), (0, 2, 3), (1, 3), (0, 1, 2, 3)])
    for (name, loss), classes in zip(kinds, sets):
        X, y = datasets.spirals(8 * len(classes), len(classes))
        playground = Playground(f"v=1&model={name}&loss={loss}&hidden=3&grid=4&activation=tanh")
        playground.points = X, np.array(classes)[y]
        paste_link(page, playground.link)
        press(page, "Step")
        model = exported(page)
        assert (tuple(model.classes_), model.loss, model.step_) == (classes, loss, 1)
        assert (model.learning_rate, model.weight_decay, model.batch_size) == (0.3, 0.0001, 50)
        assert model.n_features_in_ == (16 if name == "grid" else 2)
        assert name != "net" or (model.hidden, model.activation) == (3, "tanh")

    paste_link(page, "v=1&data=moons")
    press(page, "Step")
    use(page, "Erase", (-0.8, 0), (0.8, 0))
    exec(page.get_by_label("Python code").input_value(), names := {})
    train, held = names["train"], names["held"]
    sizes = f"of the {len(train.y)} training points wrong, and \\d+ of the {len(held.y)} held"
    expect(page.locator(".lc-says")).to_contain_text(re.compile(sizes))
    for part, whole in zip((train, held), Experiment("v=1&data=moons").split()):
        assert len(part.y) < len(whole.y) and {*map(tuple, part.X)} <= {*map(tuple, whole.X)}


def test_reduced_motion_trains_without_animating(page, visit):
    page.emulate_media(reduced_motion="reduce")
    visit("v=1&data=separable&model=linear")
    seen = """async () => {
      const { dataset } = document.querySelector(".lc-playground");
      const [steps, start] = [new Set([dataset.step]), Date.now()];
      document.querySelector(".lc-train").click();
      while (steps.size < 3) steps.add(await new Promise(requestAnimationFrame) && dataset.step);
      return Date.now() - start;
    }"""
    assert page.evaluate(seen) > 1400


def test_in_the_book_it_fits_a_phone_reads_a_table_and_follows_links(page, site):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto((site / "chapters/playground.html").as_uri())
    for _ in range(2):  # the second time, the address doesn't change
        page.get_by_role("link", name="a linear model on XOR").click()
        expect(page.get_by_role("combobox", name="model")).to_have_value("linear")
        expect(page.get_by_role("button", name="Train")).to_be_in_viewport(ratio=1)
    open_file(page, TABLE)
    expect(page.get_by_role("radio", name="Add <img>")).to_be_attached()
    press(page, "Your data")

    unseen = """(root) => [...root.querySelectorAll(
      ".lc-board, :is(.lc-controls, .lc-stage) :is(button, select, input)"
    )].filter((node) => {
      const {left, top, right, bottom, width} = node.getBoundingClientRect();
      const seen = (x, y) => root.contains(document.elementFromPoint(x, y));
      return width && !(seen(left + 1, top + 1) && seen(right - 1, bottom - 1));
    }).map((node) => node.ariaLabel)"""
    page.get_by_text("This experiment in Python").click()
    for width, height, link in [
        (375, 667, "v=1&model=grid"),
        (667, 375, "v=1&hidden=100"),
        (667, 375, SCALED["link"]),
        (375, 667, SCALED["link"]),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        paste_link(page, link)
        page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert page.locator(".lc-playground").evaluate(unseen) == [], (width, link)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_first_table_fetches_its_reader_and_a_failed_fetch_is_tried_again(page, served):
    page.goto(f"{served}/chapters/playground.html")
    assert page.evaluate("typeof lcReader") == "undefined"
    page.route("**/splitting.js*", lambda route: route.fulfill(body=""), times=1)
    table = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"a,b,c\n1,2,x\n3,4,y\n5,1,x"}
    for words in "did not load", "3 points":
        page.locator(".lc-playground [type=file]").set_input_files(table)
        expect(page.locator(".lc-chooser")).to_contain_text(words)


def test_jupyterlab_shares_the_board_with_python_and_keeps_it_through_a_restart(page, lab):
    def command(name, options="{}"):
        page.evaluate(f"jupyterapp.commands.execute('{name}', {options}).then(() => null)")

    code = """
from IPython.display import Markdown
from ipywidgets import Button, Label, VBox
from lclib.playground import Playground

playground, label, button = Playground("v=1&data=empty"), Label(), Button(description="Rings")
playground.observe(lambda _: setattr(label, "value", f"y = {playground.points.y}"), "link")
button.on_click(lambda _: setattr(playground, "link", "v=1&data=rings"))
display(Markdown("[XOR](playground.ipynb#v=1&data=xor)"), VBox([label, button, playground]))
"""
    page.set_viewport_size({"width": 900, "height": 600})
    lab.run(page, [code], "playground")
    points = page.get_by_role("combobox", name="points")
    open_file(page, TABLE)
    expect(page.get_by_text(re.compile(r"y = \[[01 ]{7}\]"))).to_be_visible(**PATIENT)
    press(page, "Clear")
    page.locator(".lc-board").focus()
    for key in ["3", "Space", "ArrowLeft", "1", "Space"]:
        page.keyboard.press(key)
    expect(page.get_by_text("y = [3 1]")).to_be_visible(**PATIENT)

    old = page.locator(".lc-playground").element_handle()
    lab.wait_for_kernel(page)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel(page)
    command("notebook:run-all-cells")
    old.wait_for_element_state("hidden", **PATIENT)
    expect(page.get_by_text("y = [3 1]")).to_be_visible(**PATIENT)
    expect(points).to_have_value("your own")

    press(page, "Rings")
    expect(points).to_have_value("rings", **PATIENT)
    page.get_by_role("link", name="XOR").click()
    expect(points).to_have_value("XOR")
    press(page, "Step")
    assert updates(page) == 1 and "#" not in page.url

    link = nbformat.v4.new_markdown_cell("[Moons](playground.ipynb#v=1&data=moons)")
    chapter = nbformat.v4.new_notebook(cells=[link], metadata=KERNEL)
    nbformat.write(chapter, lab.folder / "chapter.ipynb")
    command("docmanager:open", "{path: 'chapter.ipynb'}")
    expect(page.get_by_role("link", name="Moons")).to_be_visible(**PATIENT)
    lab.wait_for_kernel(page)
    page.get_by_role("link", name="Moons").click()
    expect(points).to_have_value("moons", **PATIENT)
    expect(points).to_be_visible()
