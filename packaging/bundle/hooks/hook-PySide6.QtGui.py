"""Replaces PyInstaller's own hook, so that the libraries of unused plugins, such as GTK, are never collected."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from bundle.contents import is_used_plugin

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in _plugins if is_used_plugin(source)]
