"""Downloads, against a server on the loopback address."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from factorscope import FactorscopeError
from factorscope.data import download
from factorscope.data.locate import locate
from factorscope.data.registry import Dataset

CONTENT = b"user,item,rating\n" + b"u,i,1\n" * 5000


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def server(tmp_path, monkeypatch):
    state = SimpleNamespace(
        files={"/raw/r.csv": CONTENT}, asked=[], breaks=0, cache=tmp_path / "cache"
    )

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            if (content := state.files.get(self.path)) is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", len(content))
            self.end_headers()
            state.breaks -= 1
            return self.wfile.write(content[: len(content) // 2] if state.breaks >= 0 else content)

        def log_message(self, *_):
            pass

    monkeypatch.setattr("factorscope.data.locate.user_cache_path", lambda _: state.cache)
    monkeypatch.setenv("FACTORSCOPE_SOURCES", "folder,publisher")
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        state.url = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield state
        http.shutdown()


def entry(url, path="raw/r.csv", **edition):
    return Dataset(
        ratings="r.csv", editions=[{"url": url, "files": {path: sha256(CONTENT)}} | edition]
    )


def test_a_file_is_fetched_once_for_all_runs(server):
    first, second = (locate("toy", entry(f"{server.url}/")) for _ in range(2))
    assert first == second
    assert first.paths["r.csv"].read_bytes() == CONTENT
    assert server.asked == ["/raw/r.csv"]


def test_only_the_listed_members_of_a_zip_are_kept(server):
    server.files["/all.zip"] = zipped(
        {"raw/r.csv": CONTENT, "raw/personal.csv": "x", "../out": "x"}
    )
    locate("toy", entry(f"{server.url}/all.zip"))
    assert [path.name for path in server.cache.parent.rglob("*") if path.is_file()] == ["r.csv"]


def test_a_download_that_breaks_off_is_retried_a_few_times_and_never_kept(server):
    server.breaks = download.ATTEMPTS + 1
    found = locate("toy", entry(f"{server.url}/"))
    assert server.url in found.missing
    assert "FACTORSCOPE_DATA" in found.missing
    assert len(server.asked) == download.ATTEMPTS
    assert not [path for path in server.cache.rglob("*") if path.is_file()]
    assert locate("toy", entry(f"{server.url}/")).paths["r.csv"].read_bytes() == CONTENT


def test_a_wrong_checksum_is_an_error_from_any_source(server, tmp_path, monkeypatch):
    server.files["/raw/r.csv"] = b"other"
    with pytest.raises(FactorscopeError, match=r"Wrong checksum: r\.csv from http"):
        locate("toy", entry(f"{server.url}/"))
    assert not list(server.cache.rglob("r.csv"))
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/r.csv").write_text("other")
    monkeypatch.setenv("FACTORSCOPE_DATA", str(tmp_path))
    with pytest.raises(FactorscopeError, match="Wrong checksum"):
        locate("toy", entry(f"{server.url}/"))


def test_the_folder_comes_first_and_sources_can_be_forbidden(server, tmp_path, monkeypatch):
    monkeypatch.setenv("FACTORSCOPE_SOURCES", "folder")
    assert locate("toy", entry(f"{server.url}/")).missing
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/r.csv").write_bytes(CONTENT)
    monkeypatch.setenv("FACTORSCOPE_DATA", str(tmp_path))
    monkeypatch.setenv("FACTORSCOPE_SOURCES", "folder,publisher")
    assert locate("toy", entry(f"{server.url}/")).paths["r.csv"] == tmp_path / "toy/r.csv"
    assert not server.asked
    monkeypatch.setenv("FACTORSCOPE_SOURCES", "foldr")
    with pytest.raises(FactorscopeError, match="foldr"):
        locate("toy", entry(f"{server.url}/"))


def test_a_pinned_wheel_is_read_as_a_zip(server, tmp_path, monkeypatch):
    wheel = zipped(
        {
            "raw/r.csv": CONTENT,
            "toy-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1.0\n",
            "toy-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
        }
    )
    (tmp_path / "toy-1.0-py3-none-any.whl").write_bytes(wheel)
    monkeypatch.setenv("FACTORSCOPE_SOURCES", "package")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(FactorscopeError, match="not the wheel that was pinned"):
        locate("toy", entry(None, package="toy==1.0", package_sha256="0" * 64))
    found = locate("toy", entry(None, package="toy==1.0", package_sha256=sha256(wheel)))
    assert found.paths["r.csv"].read_bytes() == CONTENT
