"""The mechanics that variants share. Each file that exports `BLUEPRINT` is one."""
