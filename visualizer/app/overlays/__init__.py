"""The menus and dialogs that open over a screen."""
