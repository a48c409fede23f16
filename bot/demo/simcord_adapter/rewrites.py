"""Our changes to the files of simcord's page. Each address maps pieces of text to their replacements."""

REWRITES: dict[str, dict[str, str]] = {
    "/": {
        "SimCord Preview": "Meleebot demo",
        "SimCord preview": "Meleebot demo",
        "Preview viewport": "Simulated server",
        '"true">S</span>': '"true">M</span>',
        "<strong>SimCord</strong><small>Preview": "<strong>Meleebot</strong><small>Demo, not Discord",
        "Viewing as": "Playing as",
        "</head>": '<link rel="stylesheet" href="/demo/page.css"></head>',
        '<script type="module" src="/app.js">': '<script type="module" src="/demo/page.js">',
    },
    "/app.js": {
        "import { createModal }": (
            'import { rememberedPerson, trouble } from "./demo/hooks.js";\nimport { createModal }'
        ),
        "\nbootstrap();": (
            "\nexport { actions, bootstrap, commandPicker, composer, messageRenderOptions, state, ui };"
        ),
        '"/api/pages", "POST", {}': '"/api/pages", "POST", { viewer_id: rememberedPerson() }',
        # Screen readers would read out simcord's diagnostics.
        "state.lastAnnouncement = null; announceStatus(message, urgent);": "",
        "actions.message({": "trouble({",
        "  reconcileLightbox();": '  ui.app.dispatchEvent(new Event("drawn")); reconcileLightbox();',
        # page.css sets the size. simcord would ask the server for it, and ignore presses until the answer.
        "presentation.observe();": "",
    },
    "/commands.js": {
        "import { node, renderIdentityAvatar,": (
            'import { withEveryone } from "./demo/hooks.js";\nimport { node, renderIdentityAvatar,'
        ),
        "? descriptor.entries.map(": "? withEveryone(descriptor, option, lastSnapshot.roles).map(",
        # A name can be typed with its @.
        'queryValue = String(value || "")': 'queryValue = String(value || "").replace(/^@/, "")',
        'mentionable: "MEMBERS"': 'mentionable: "MEMBERS AND ROLES"',
        "    update, receiveSnapshot,": (
            "    entries: () => catalog?.entries, select, drafts, validateAndRun, update, receiveSnapshot,"
        ),
        # As on Discord, Enter sends the command instead of adding the first option on offer.
        "if (listItems.length) suggestionListbox": "if (listItems.length && !optional) suggestionListbox",
        # The next command can be typed without a click in the box.
        "detachedReply); detachedReply = null;": (
            'detachedReply); detachedReply = null;\nif (matchMedia("(hover: hover)").matches) input.focus();'
        ),
        "Exit command mode": "Cancel the command",
    },
    "/composer.js": {"`Editing message ${state.editTargetId}`": '"Editing a message"'},
    "/connection.js": {
        "Action outcome is uncertain; it will not be retried.": "The demo didn't answer.",
        "Connection lost; polling will continue.": "Connection lost.",
    },
    "/components.js": {"`Embed ${index + 1} ${kind}`": "kind"},
    "/media.js": {
        # A picture that has just been deleted stays blank until the tab hears of the deletion.
        "trigger.replaceWith(unavailable);": "",
        # Reserve a picture's space before it loads, or the channel would jump.
        "    image.width = width;": (
            '    trigger.style.setProperty("--width", width);\n'
            '    trigger.style.setProperty("--ratio", width / height);\n'
            "    image.width = width;"
        ),
    },
    "/messages.js": {
        "import { isEmojiOnly,": 'import { finishMessage } from "./demo/message.js";\nimport { isEmojiOnly,',
        "  root.dataset.mediaReuseScope = reuseScope": (
            "  finishMessage(root, message, options);\n  root.dataset.mediaReuseScope = reuseScope"
        ),
    },
    "/select-drafts.js": {
        # A choice that the bot refused can be made again.
        "&& changed) dispatch": "&& (changed || !dropdown.multi)) dispatch",
        # A short list that opens upwards touches its menu.
        "rect.top - gap - height": "rect.top - gap - Math.min(height, desired)",
    },
    "/selects.js": {
        "SimCord selection draft actions": "Finish choosing",
        "SimCord selection draft": "",
        '"Apply"': '"Done"',
    },
    "/session.js": {"interval = 500": "interval = 250"},
    "/text.js": {
        "if (valid) time.dateTime": 'if (style === "R") time.dataset.relative = ""; if (valid) time.dateTime'
    },
    "/timeline.js": {
        "import { render": 'import { isFollowing } from "./demo/scrolling.js";\nimport { render',
        "ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight <= 1": "isFollowing()",
    },
}
