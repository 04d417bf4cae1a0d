"""Search, as a student uses it. The expected sections were chosen by reading the chapters."""

import json
import re
from urllib.parse import quote

import pytest
from looks import BLOCK_STORAGE
from playwright.sync_api import Error, expect

from book.anchors import IDS

# What a student types, and the chapter and the section that should come first.
TERMS = {
    "weight decay": "05#weight-decay",
    "softmax gradient": "06#the-gradient",
    "hinge loss": "03#the-hinge-loss",
    "margin": "03#room-to-spare",
    "kernel trick": "03#the-kernel-trick",
    "svm dual": "03#the-dual",
    "KKT": "03#complementary-slackness",
    "sigmoid": "04#a-soft-step",
    "logit": "04#log-odds",
    "log loss": "04#cross-entropy",
    "maximum likelihood": "04#the-most-likely-weights",
    "why does the perceptron converge?": "02#the-perceptron-convergence-theorem",
    "SGD": "05#stochastic-gradient-descent",
    "momentum": "05#momentum",
    "softmax overflow": "06#softmax-in-a-computer",
    "softmax derivative": "06#the-gradient",
    "overfitting": "01#capacity-overfitting",
    "bias variance tradeoff": "08#bias-and-variance",
    "ridge": "08#ridge-regression",
    "k-fold": "09#k-fold-cross-validation",
    "data leakage": "09#data-leakage",
    "curse of dimensionality": "10#the-curse-of-dimensionality",
    "MLP": "11#other-names",
    "dying relu": "11#dead-units",
    "backprop": "12#forward-then-backward",
    "chain rule": "12#forward-then-backward",
    "gradient check": "12#gradient-checking",
    "dropout": "13#closing-the-gap",
    "adam": "13#from-momentum-to-adam",
    "ROC curve": "14#every-threshold-at-once",
    # Plurals, American spellings, and words that are joined or parted.
    "support vectors": "03#room-to-spare",
    "confusion matrices": "07#the-confusion-matrix",
    "vanishing gradients": "12#vanishing",
    "L2 regularization": "05#weight-decay",
    "standardizing": "05#standardising",
    "nearest neighbors": "01#ask-more-neighbours",
    "he initialization": "12#he-initialisation",
    "minibatches": "05#stochastic-gradient-descent",
    "over fitting": "01#capacity-overfitting",
    "iid": "01#i-i-d-samples",
    # Typos.
    "wieght decay": "05#weight-decay",
    "sigmiod": "04#a-soft-step",
    "backpropogation": "12#forward-then-backward",
    "cross validaton": "09#k-fold-cross-validation",
    # What is not a section.
    "exercise 5.1": "05#exercise-5-1",
    "(5.1)": "05#equation-5-1",
    "equation 12.2": "12#equation-12-2",
    "Eq. 3.1": "03#equation-3-1",
    "modified huber": "05#exercise-5-1",
    "erratum 8": "errata#erratum-8",
    "Novikoff": "references#novikoff-1962",
    "TwoLayerNet": "lclib#lclib.network.TwoLayerNet",
    "roc_auc": "lclib#lclib.metrics.roc_auc",
    "Tensor.backward()": "lclib#lclib.autograd.Tensor.backward",
}


def hits(page):
    """Where the hits lead, as in TERMS."""
    found = page.locator("#search-results li a").evaluate_all("all => all.map(a => a.href)")
    return [re.sub(r".*/(\d\d|[\w-]+?)(-[\w-]+)?\.html", r"\1", address) for address in found]


def search(page, site, query):
    page.goto(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
    expect(page.locator("#search-results")).to_have_attribute("data-query", query, timeout=60_000)


def search_again(page, query):
    page.evaluate(
        """async query => {
            const input = document.querySelector(".lc-search input");
            input.value = query;
            input.form.requestSubmit();
            while (document.querySelector("#search-results").dataset.query !== query)
                await new Promise(resolve => setTimeout(resolve, 10));
        }""",
        query,
    )


def test_the_place_that_teaches_a_term_comes_first_with_a_readable_snippet(page, site):
    search(page, site, "weight decay")
    assert hits(page)[1] == "glossary#weight-decay"
    expect(page.locator("#search-results li p").first).to_contain_text("name weight decay")
    first = hits(page)
    page.get_by_role("button", name="Show more").click()
    page.locator("#search-results li").nth(len(first)).wait_for()
    assert len(set(hits(page))) == 2 * len(first) and hits(page)[: len(first)] == first

    wrong, unreadable = {}, []
    for query, section in TERMS.items():
        search_again(page, query)
        if not (best := hits(page)[0]).startswith(section):
            wrong[query] = best
        text = page.locator("#search-results").text_content()
        unreadable += re.findall(r".{,30}(?:\\[a-zA-Z(]|\$|\*\*[A-Z]|</).{,30}", text)
    assert wrong == {} and unreadable == []
    expect(page.locator("mjx-merror")).to_have_count(0)

    for query in ('<img src=x onerror="alert(1)">', "constructor", r"\(\frac{", "((", " ", "qqqzz"):
        search_again(page, query)
        expect(page.locator(".lc-search img")).to_have_count(0)
        expect(page.locator("#search-status")).to_contain_text(query.strip() or "Type a term")
    expect(page.locator("#search-status")).to_contain_text("Nothing was found")


def test_every_anchor_in_the_index_is_on_its_page(site):
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    places = json.loads(index[index.index("[") : -1])
    ids = {
        path.relative_to(site).as_posix(): set(IDS.findall(path.read_text(encoding="utf-8")))
        for path in (site / "chapters").glob("*.html")
    }
    lost = [
        (place["address"], each["anchor"])
        for place in places
        for each in [place, *place["passages"]]
        if each["anchor"] not in ids[place["address"].partition("#")[0]]
    ]
    assert len(places) > 500 and lost == []


def test_a_link_to_a_solution_unfolds_it_alone(page, site):
    page.goto((site / "chapters" / "solutions.html").as_uri() + "#solution-5-3")
    expect(page.locator("#solution-5-3 details.lc-solution[open]")).to_have_count(1)
    page.evaluate("location.hash = 'solution-lab-linear-2'")
    expect(page.locator("details.lc-solution[open]")).to_have_count(2)


def test_with_site_data_blocked_search_works_and_no_drawing_seems_kept(page, site):
    page.add_init_script(BLOCK_STORAGE)
    page.goto((site / "chapters" / "references.html").as_uri())
    page.keyboard.press("Control+k")
    expect(page.locator("#pst-search-dialog input")).to_be_focused()
    with pytest.raises(Error):
        page.evaluate("localStorage.setItem('lclib:1:book:drawings:all', '[]')")


def test_from_the_keyboard_to_a_folded_passage(page, site, axe):
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto((site / "chapters" / "references.html").as_uri())
    page.keyboard.press("Control+k")
    box = page.locator("#pst-search-dialog")
    icon, field = box.locator("i").bounding_box(), box.locator("input").bounding_box()
    assert icon["x"] + icon["width"] <= field["x"]
    page.keyboard.type("lecture note sign of the penalty's gradient\n")
    link = page.locator("#search-results a[href*='05-losses']").first
    link.wait_for(timeout=60_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert axe(page, ".lc-search") == []
    link.click()
    page.wait_for_load_state()
    page.evaluate("MathJax.startup.promise")
    expect(page.locator("details[open] :target")).to_be_in_viewport(ratio=1)
    expect(page.locator(":target")).to_contain_text("Lecture A gives this gradient")
