"""The search, as a student would use it."""

import json
import re

import pytest
from playwright.sync_api import expect

from editions.test_accessibility import PHONE, violations

SHORT_PAGE = "book/appendix/running.html"
RESULTS = "#search-results a"

# A query, and the end of its first result's address.
FIRST = {
    "learning-rate": "logistic.html#the-learning-rate",
    '"learning rate"': "logistic.html#the-learning-rate",
    "logsumexp": "softmax.html#the-cross-entropy-loss",
    "log sum exp": "softmax.html#the-cross-entropy-loss",
    "regularisation": "generalization.html#regularization",
    "regulariza": "generalization.html#regularization",
    "nearest neighbours": "margins.html#nearest-neighbors",
    "standardise features": "logistic.html#standardizing-the-features",
    "log_softmax": "api.html#classifiers.activations.log_softmax",
    "CrossEntropyLoss": "softmax.html#softmax-regression-in-pytorch",
    "confusion mat": "#the-confusion-matrix-precision-and-recall",
    "ROC curve": "evaluation.html#roc-and-precision-recall-curves",
    "SGD": "logistic.html#stochastic-gradient-descent",
    "adam": "optimizers.html#adam",
    "gini": "trees.html#choosing-a-split",
    "naïve bayes": "text.html#naive-bayes",
    "why do we need a bias": "perceptron.html#why-the-bias-is-needed",
    "perceptron convergance": "#the-perceptron-convergence-theorem",
    "exercise 4.1": "softmax.html#ex-softmax-pencil",
}
SPELLINGS = {
    "optimiser": "optimizer",
    "normalise": "normalize",
    "initialisation": "initialization",
    "analyse": "analyze",
    "neighbours": "neighbors",
    "colour": "color",
    "centre": "center",
    "centred": "centered",
    "labelled": "labeled",
    "licence": "license",
    "grey": "gray",
}


@pytest.fixture(scope="module")
def sections(build):
    script = (build / "html/searchindex.js").read_text("utf-8")
    return json.loads(script.partition("=")[2].rstrip(";\n"))


@pytest.fixture(scope="module")
def search_page(browser, build):
    """The search page, opened from the disk."""
    page = browser.new_page()
    page.goto(f"{(build / 'html/search.html').as_uri()}?q=Rosenblatt")
    page.wait_for_selector(RESULTS)
    yield page
    page.close()


@pytest.fixture
def find(search_page):
    """Types a query. Once the text has loaded, results come at once."""

    def find(query):
        search_page.get_by_role("combobox").fill(query)
        return search_page.locator(RESULTS)

    return find


def addresses(results):
    return results.evaluate_all("links => links.map(link => link.href)")


@pytest.mark.parametrize("query", FIRST)
def test_the_right_section_comes_first(find, query):
    assert addresses(find(query))[0].endswith(FIRST[query])


@pytest.mark.parametrize("british", SPELLINGS)
def test_both_spellings_find_the_same(find, british):
    found = addresses(find(british))
    assert found and found == addresses(find(SPELLINGS[british]))
    # A misspelling that was merely forgiven would not pass as a phrase.
    assert find(f'"{british}"').count()


def test_a_term_leads_to_a_section_that_defines_it(search_page, sections):
    terms = sorted({term for each in sections for term in each["terms"]})
    missed = search_page.evaluate(
        """async terms => {
          const search = await bookEngine.prepare(bookSections);
          const plain = term => term.toLowerCase().replace(/s$/, "");
          return terms.filter(term => !search.find(term).results[0]
            .section.terms.map(plain).includes(plain(term)));
        }""",
        terms,
    )
    assert len(terms) > 300
    # Punctuation is not searched, so "k-means" is also "k-means++".
    assert len(missed) <= 0.02 * len(terms), missed


def test_quotes_ask_for_the_words_in_order(find):
    assert find("rate learning").count()
    assert not find('"rate learning"').count()
    texts = find("“weight decay”").all_inner_texts()
    assert len(texts) == 20
    for text in texts:
        assert re.search(r"weights?\Wdecay|weight_decay", text, re.IGNORECASE)


def test_a_result_names_its_chapter_and_marks_the_match(find):
    first = find("logsumexp").first
    expect(first).to_contain_text("Chapter 4 · Softmax regression")
    expect(first.locator("mark").first).to_have_text("log-sum-exp")
    marks = find("maxpooling").first.locator(".search-excerpt mark")
    assert "pool" in " ".join(marks.all_inner_texts()).lower()
    assert find("largest float64 number").locator("sup").first.inner_text()
    text = " ".join(find("eigenvalue").all_inner_texts())
    assert not re.search(r"[\\\ue000-\ue002]", text)


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("zzzzqq", "No results."),
        ('?"" (', "No results."),
        ("zzzzqq perceptron", "only some of these words"),
        ("<img src=x> __proto__ constructor", "result"),
    ],
)
def test_odd_queries_get_an_answer(find, search_page, query, status):
    find(query)
    expect(search_page.get_by_role("status")).to_contain_text(status)
    assert not search_page.locator(".book-search img").count()


def test_the_text_is_readable_and_each_result_has_a_place(sections, build):
    pages = {}
    for section in sections:
        name, _, anchor = section["address"].partition("#")
        if name not in pages:
            html = (build / "html" / name).read_text("utf-8")
            pages[name] = {"", *re.findall(r' id="([^"]+)"', html)}
        assert anchor in pages[name]
        assert section["number"] or section["title"]
        assert not re.search(
            r"\\(frac|math|alpha)|· All notebooks|Solve it here",
            section["text"],
        ), section["address"]


def test_by_keyboard_with_nothing_loaded_beforehand(page, site):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(site + SHORT_PAGE)
    assert not [url for url in loaded if re.search("index.js|engine", url)]
    box, results = page.get_by_role("combobox"), page.locator(RESULTS)
    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("dropout")
    expect(results).to_have_count(20)
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(box).to_be_hidden()

    page.keyboard.press("ControlOrMeta+k")
    for key in ["ArrowUp"] + ["ArrowDown"] * 21 + ["ArrowUp"]:
        page.keyboard.press(key)
    chosen = results.nth(20)
    expect(chosen).to_have_attribute("aria-selected", "true")
    expect(chosen).to_be_in_viewport()
    address = addresses(chosen)[0]
    page.keyboard.press("Enter")
    page.wait_for_url(address, wait_until="commit")


def test_on_a_phone_in_the_dark(page, site):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(site + SHORT_PAGE)
    page.click(".search-button")
    box = page.get_by_role("combobox")
    box.fill("colab")
    result = page.locator(f"{RESULTS}[href$='#in-colab']")
    result.wait_for()
    assert violations(page) == []
    icon = page.locator(".search-bar i").bounding_box()
    assert icon["x"] + icon["width"] <= box.bounding_box()["x"]
    place = result.bounding_box()
    assert 8 <= place["x"] <= 360 - 8 - place["width"]
    # The section is on this page, so nothing else would close the dialog.
    result.click()
    expect(box).to_be_hidden()
    expect(page.locator("#in-colab h2")).to_be_in_viewport()


def test_the_button_stays_when_the_sidebar_scrolls(page, site):
    page.set_viewport_size({"width": 1280, "height": 500})
    page.goto(site + SHORT_PAGE)
    page.locator("nav.bd-links a").last.scroll_into_view_if_needed()
    button = page.locator(".search-button-field")
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    expect(page.get_by_role("combobox")).to_be_focused()
    page.mouse.click(5, 400)
    expect(page.get_by_role("combobox")).to_be_hidden()


def test_a_failed_download_is_retried_and_back_keeps_the_query(page, site):
    page.route("**/searchindex.js", lambda route: route.abort(), times=1)
    page.goto(f"{site}search.html?q=install")
    expect(page.get_by_role("status")).to_contain_text("did not load")
    page.get_by_role("combobox").fill("in colab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/running.html#in-colab")
    page.go_back()
    expect(page.get_by_role("combobox")).to_have_value("in colab")
