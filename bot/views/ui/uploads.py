"""Fits a message's files within Discord's upload limit, by zipping them and if necessary splitting them."""

from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from bot.views.ui.post import Post, Upload

_MOST_FILES = 10  # the most that one message can carry


def upload_size(post: Post) -> int:
    """Return the total size of a post's files, in bytes."""
    return sum(len(upload.data) for upload in post.uploads)


def within_limit(post: Post, limit: int) -> list[Post]:
    """Spread a post's files over as many messages as needed for none to carry more than `limit` bytes."""
    posts = [replace(post, uploads=())]
    for upload in (part for whole in post.uploads for part in _zip_to_fit(whole, limit)):
        if len(posts[-1].uploads) == _MOST_FILES or upload_size(posts[-1]) + len(upload.data) > limit:
            posts.append(Post("Continued."))
        posts[-1] = replace(posts[-1], uploads=(*posts[-1].uploads, upload))
    return posts


def _zip_to_fit(upload: Upload, limit: int) -> list[Upload]:
    if len(upload.data) <= limit:
        return [upload]
    archives, stem = _archives(upload.name, upload.data, limit), PurePosixPath(upload.name).stem
    if len(archives) == 1:
        return [Upload(f"{stem}.zip", archives[0], upload.alt)]
    return [
        Upload(f"{stem}-{number}-of-{len(archives)}.zip", archive, upload.alt)
        for number, archive in enumerate(archives, 1)
    ]


def _archives(name: str, data: bytes, limit: int) -> list[bytes]:
    """Split the data into standalone zip files within the limit. Their contents join up in order."""
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(name, data)
    if archive.tell() <= limit or len(data) <= 1:
        return [archive.getvalue()]
    half = len(data) // 2
    cut = data.rfind(b"\n", half // 2, half) + 1 or half  # cut between lines if a line ends nearby
    return _archives(name, data[:cut], limit) + _archives(name, data[cut:], limit)
