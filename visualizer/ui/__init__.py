"""The window's shell, controls and dialogs. It knows no screen."""
