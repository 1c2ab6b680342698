# Generated from spec/ by `python -m opgen`. Do not edit.
