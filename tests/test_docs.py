"""The manual's commands work when they are pasted, and its links lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

PROJECT = Path(__file__).parents[1]
PAGES = (PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted((PROJECT / "docs").rglob("*.md")))
SHELLS = ("sh", "bash", "zsh", "shell", "console", "bat", "cmd", "powershell")
MARKDOWN = MarkdownIt().enable("table")


def shell_lines(page):
    """Yield each line of the page's shell blocks, with its number."""
    for block in MARKDOWN.parse(page.read_text("utf-8")):
        if block.type == "fence" and block.info in SHELLS:
            yield from enumerate(block.content.splitlines(), start=block.map[0] + 2)


def relative_links(page):
    """Return the page's links and pictures, except those that lead to other sites."""
    links = re.findall(r'<(?:a|img) [^>]*?(?:href|src)="([^"]*)"', MARKDOWN.render(page.read_text("utf-8")))
    return [link for link in links if not urlsplit(link).scheme]


def anchors(page):
    """Return the anchors that GitHub gives to the page's headings."""
    found = set()
    for heading in re.findall(r"<h\d>(.*?)</h\d>", MARKDOWN.render(page.read_text("utf-8"))):
        anchor = name = re.sub(r"<[^>]+>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{name}-{repeats}"
        found.add(anchor)
    return found


def broken_links(page):
    """Yield the page's links to a file or a heading that doesn't exist."""
    for link in relative_links(page):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_no_command_has_a_comment():
    """At the prompt of zsh or Command Prompt, a # and the words after it are arguments."""
    lines = {f"{page.name}:{number}": line for page in PAGES for number, line in shell_lines(page)}
    assert lines
    assert [place for place, line in lines.items() if any(word[0] == "#" for word in line.split())] == []


def test_every_relative_link_and_anchor_resolves():
    assert [f"{page.name}: {link}" for page in PAGES for link in broken_links(page)] == []


def test_the_link_check_finds_missing_files_headings_and_pictures(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# D&D `style`\n\n# Twice\n\n# Twice\n\n"
        "[a](#dd-style) [b](page.md#twice-1) [c](https://example.com/#x) [d](gone.md) [e](page.md#gone)\n\n"
        '<img src="gone.png" width="400">\n',
        "utf-8",
    )
    assert list(broken_links(page)) == ["gone.md", "page.md#gone", "gone.png"]
