"""Every code block in the README and the docs runs, and every link leads somewhere."""

import re
import shlex
import sys

import pytest

from support import r

PAGES = [*r.ROOT.glob("*.md"), *r.ROOT.glob("docs/**/*.md"), *r.ROOT.glob("vignettes/*.Rmd")]
PAGES.remove(r.ROOT / "NEWS.md")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    pages = sorted(page for page in PAGES if blocks(page, language))
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pages_with("python")
def test_python_blocks_run(page, tmp_path):
    program = "".join(
        f"exec({code!r}, {{'__name__': 'page'}})\n" for code in blocks(page, "python")
    )
    (tmp_path / "page.py").write_text(f"{program}print('ran')")
    assert r.run([sys.executable, "page.py"], cwd=tmp_path).endswith("ran\n")


@pages_with("r")
def test_r_blocks_run(page, r_backend, r_library, tmp_path):
    (tmp_path / "page.R").write_text("\n".join([*blocks(page, "r"), 'cat("ran")']))
    assert r.run(["Rscript", "page.R"], r_library, tmp_path).endswith("ran")


def need_r_package(name):
    if r.run(["Rscript", "-e", f"cat(system.file(package = '{name}'))"]) == "":
        pytest.skip(f"the optional R package {name} is not installed")


def test_the_penalty_in_the_luz_vignette_flattens_the_network(r_backend, r_library, tmp_path):
    need_r_package("luz")
    code = blocks(r.ROOT / "vignettes/luz.Rmd", r"\{r\}")
    (tmp_path / "page.R").write_text("\n".join([*code, "cat(result)"]))
    plain, penalised = map(float, r.run(["Rscript", "page.R"], r_library, tmp_path).split()[-2:])
    assert penalised < plain / 10


def test_r_reads_every_release_of_the_changelog(r_library):
    need_r_package("commonmark")
    program = "cat(unique(news(package = 'styleganfix')$Version))"
    releases = re.findall(r"(?m)^## (\S+)", (r.ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    assert r.run(["Rscript", "-e", program], r_library).split() == releases


@pages_with("yaml")
def test_yaml_blocks_are_from_tested_ops(page):
    paths = [*r.ROOT.glob("tests/generator/growth/*.yaml"), *r.ROOT.glob("spec/*/op.yaml")]
    for code in blocks(page, "yaml"):
        assert any(code in path.read_text() for path in paths), code


@pages_with("sh")
def test_shell_blocks_name_real_files_and_options(page):
    """These commands install or start the tests, and other tests run what they run."""
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line, comments=True)
        for script in (word for word in words if word.endswith((".py", ".R"))):
            source = (r.ROOT / script).read_text()
            options = [
                word.partition("=")[0]
                for word in words[words.index(script) :]
                if word.startswith("--")
            ]
            assert all(option in source or "argv" in source for option in options), line


def test_users_pages_have_none_of_the_maintainers_words():
    for_maintainers = ("CONTRIBUTING.md", "closure.md", "spec.md")
    for page in [*PAGES, *r.ROOT.glob("man/*.Rd")]:
        if page.name not in for_maintainers:
            text = page.read_text(encoding="utf-8")
            assert not re.findall(r"(?i)\b(?:stock|graph node|adjoint|the sampler)\b", text), page


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_resolve(page):
    for target in re.findall(
        r"\]\(([^)#]+)[^)]*\)", re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    ):
        assert (page.parent / target).exists(), target
