"""All the demo's uses of simcord's internals, which may change in any release.

simcord is pinned for that reason. When the pin is raised, this is the package to check.

    simulator.py  Simulator: starts, waits for and closes the bot
    messages.py   Message and Reply: the messages that a member reads, and using their controls
    page.py       DemoPage and DemoServer: the browser page, and the web server for its files
    rewrites.py   our changes to simcord's files
    browser/      our scripts and styles, which page.js connects to simcord's
"""
