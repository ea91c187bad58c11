"""Static files with their media types set here: Windows' registry may call a script plain text."""

from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles

_TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8"}


class TypedFiles(StaticFiles):
    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        if media_type := _TYPES.get(str(full_path).rpartition(".")[2]):
            response.headers["content-type"] = media_type
        return response
