"""Works that would be cited alike are told apart by a letter."""

from pybtex.database import Entry, Person

from bookbuild.markup.citations import ByFamilyName


def work(title, year, *names):
    people = {"author": [Person(name) for name in names]}
    return Entry("misc", {"title": title, "year": year}, people)


def test_only_works_that_are_cited_alike_get_letters():
    works = [
        work("Alone", "2016", "He, K"),
        work("Pair", "2016", "He, K", "Sun, J"),
        work("Other team", "2016", "He, K", "Wu, Y", "Sun, J"),
        work("Earlier", "2015", "He, K", "Zhang, X", "Sun, J"),
        work("Deep", "2016", "He, K", "Zhang, X", "Sun, J"),
    ]
    for _ in range(2):  # as in a second build
        years = [w.fields["year"] for w in ByFamilyName().sort(works)]
        assert years == ["2016", "2016", "2016a", "2015", "2016b"]
