"""Every command of the window, declared once, in a file for each menu. Shortcuts and the keys' list follow."""
