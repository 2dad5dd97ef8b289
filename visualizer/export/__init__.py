"""The exports: pictures, slides, web pages, worksheets and tables. A writer's libraries load when it runs."""

from .background import BackgroundExport
from .request import ExportRequest, HomeworkRequest
from .saving import export

__all__ = ["BackgroundExport", "ExportRequest", "HomeworkRequest", "export"]
