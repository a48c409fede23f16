"""The manual's commands work when they are pasted."""

from pathlib import Path

from markdown_it import MarkdownIt

PROJECT = Path(__file__).parents[1]
SHELLS = ("sh", "bash", "zsh", "shell", "console", "bat", "cmd", "powershell")


def shell_lines(page):
    """Each line of the page's shell blocks, with its number."""
    for block in MarkdownIt().parse(page.read_text("utf-8")):
        if block.type == "fence" and block.info in SHELLS:
            yield from enumerate(block.content.splitlines(), start=block.map[0] + 2)


def test_no_command_has_a_comment():
    """At the prompt of zsh or Command Prompt, a # and the words after it are arguments."""
    lines = {
        f"{page.name}:{number}": line
        for page in (PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md")))
        for number, line in shell_lines(page)
    }
    assert lines
    assert [place for place, line in lines.items() if any(word[0] == "#" for word in line.split())] == []
