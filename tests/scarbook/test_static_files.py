import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from scarbook.bundles import STATIC, scripts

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


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { one };",
        'import { two } from "./first.js";',
        'import { one as uno } from "./first.js";',
        'import one from "./first.js";',
        'import * as last from "./last.js";',
    ],
)
def test_a_module_that_joining_would_change_is_refused(tmp_path, line):
    sources = {"first.js": "export const one = 1;", "odd.js": line, "last.js": ""}
    sources["main.js"] = "".join(f'import "./{name}";\n' for name in sources)
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    with pytest.raises(ImproperlyConfigured, match=re.escape(line)):
        scripts(tmp_path)
