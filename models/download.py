"""Fetch one catalogue file and verify it."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from models.catalogue import RemoteFile
from models.errors import ModelError

Progress = Callable[[int], None]  # told how many more bytes have arrived

CONNECT_TIMEOUT_S = 4  # short, so that an unreachable site gives way to the other engine within seconds
SLOWEST_BYTES_PER_S = 5e6  # a mirror may stay silent while it fills its cache with a large file
SHORTEST_READ_TIMEOUT_S = 10


class _ProgressBar:
    """The shape of progress bar that pooch drives. It reports the total again after `reset`."""

    def __init__(self, progress: Progress) -> None:
        self.total = 0
        self.update = progress

    def reset(self) -> None:
        self.update = lambda _: None

    def close(self) -> None:
        pass


def download(file: RemoteFile, folder: Path, progress: Progress) -> Path:
    # Imported here: starting with an installed model should not pay for the HTTP stack.
    import pooch
    import requests

    pooch.get_logger().setLevel("ERROR")
    timeout = (CONNECT_TIMEOUT_S, max(SHORTEST_READ_TIMEOUT_S, file.size / SLOWEST_BYTES_PER_S))
    downloader = pooch.HTTPDownloader(progressbar=_ProgressBar(progress), chunk_size=1 << 20, timeout=timeout)
    host = urlsplit(file.url).hostname
    try:
        return Path(pooch.retrieve(file.url, f"sha256:{file.sha256}", file.name, folder, downloader=downloader))
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "?"
        raise ModelError("download_refused", host=host, status=status) from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise ModelError("download_cut_off", file=file.name) from error
    except requests.RequestException as error:
        raise ModelError("download_unreachable", host=host) from error
    except ValueError as error:
        raise ModelError("download_corrupt", file=file.name) from error
