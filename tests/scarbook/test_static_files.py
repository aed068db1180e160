import re

from scarbook.bundles import STATIC

SCRIPTS = sorted(STATIC.glob("js/*.js"))


def test_no_script_or_stylesheet_is_over_300_lines():
    files = [*SCRIPTS, *STATIC.glob("css/**/*.css")]
    assert len(files) > 2
    assert [file.name for file in files if len(file.read_text("utf-8").splitlines()) > 300] == []


def test_the_main_script_names_every_module_after_those_that_it_imports():
    def imports(name):
        return re.findall(r'"\./([\w-]+\.js)"', (STATIC / "js" / name).read_text("utf-8"))

    order = imports("main.js")
    assert {*order, "main.js"} == {script.name for script in SCRIPTS}
    for place, name in enumerate(order):
        assert set(imports(name)) <= set(order[:place]), name
