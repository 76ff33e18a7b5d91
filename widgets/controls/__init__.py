"""Buttons, fields, bars and charts, from which every panel is made."""
