import re

import pytest

from hardware.export import HARDWARE


@pytest.mark.parametrize("page", ["README.md", "../docs/build/no-printer-build.md"])
def test_the_prices_add_up_to_the_total(page):
    text = (HARDWARE / page).read_text(encoding="utf-8")
    above, total = re.search(r"(.*)\*\*Total\*\*.*?\*\*(\d+)\*\*", text, re.DOTALL).groups()
    assert sum(map(int, re.findall(r"\| (\d+) \|$", above, re.MULTILINE))) == int(total)
