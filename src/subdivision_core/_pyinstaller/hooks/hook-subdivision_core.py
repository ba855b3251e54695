"""What PyInstaller cannot see by following imports: our files, and the installed plugins."""

from importlib.metadata import entry_points

from PyInstaller.utils.hooks import collect_all, collect_data_files, copy_metadata

from subdivision_core._vocabulary.catalogue_files import beside, module
from subdivision_core._vocabulary.hooks import PROJECT

datas = collect_data_files("subdivision_core")
hiddenimports = []

for point in entry_points(group=PROJECT):
    top = point.module.partition(".")[0]
    hiddenimports += [point.module]
    if hasattr(module(top), "__path__"):
        files, _, modules = collect_all(top, include_py_files=False)
        datas += files
        hiddenimports += modules
    # An editable install lists none of its files, so its catalogues are found as in play.
    datas += [(str(file), f"locale/{code}/LC_MESSAGES") for code, file in beside(module(top))]
    if point.dist:
        datas += copy_metadata(point.dist.name)
        datas += [
            (str(file.locate()), str(file.parent))
            for file in point.dist.files or ()
            if ".." not in file.parts and file.suffix not in (".py", ".pyc", ".pth")
        ]
