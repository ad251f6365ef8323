import pytest

from factorscope import digests

SOURCE = (
    '"""Doc."""\nfrom factorscope.b import c\ndef f(x, y=0):\n    return g(x - y, *[1, 2]) # note\n'
)


@pytest.fixture
def digest(tmp_path, monkeypatch):
    """The digest of a module `a` in a made-up package, in which `a` imports `b`."""
    (package := tmp_path / "factorscope").mkdir()
    monkeypatch.setattr(digests, "PACKAGE", package)

    def forget():
        digests._source.cache_clear()
        digests._is_ours.cache_clear()

    def of(a=SOURCE, b="c = 1", unused=""):
        for name, text in {"a": a, "b": b, "unused": unused}.items():
            (package / f"{name}.py").write_text(text)
        forget()
        return digests.code_digest("factorscope.a")

    yield of
    forget()


@pytest.mark.parametrize(("old", "new"), [("Doc", "Other"), ("note", "remark"), ("x - y", "(x-y)")])
def test_comments_and_layout_do_not_count(digest, old, new):
    assert digest(SOURCE.replace(old, new), unused="d = 2") == digest()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x - y", "y - x"),
        ("-", "+"),
        ("=0", "=0.0"),
        ("=0", "=None"),
        ("=0", "=False"),
        ("*", ""),
        ("1, 2", "[1], 2"),
    ],
)
def test_any_change_of_meaning_counts(digest, old, new):
    assert digest(SOURCE.replace(old, new)) != digest()


def test_an_imported_module_counts(digest):
    assert digest(b="c = 2") != digest()
