"""The grid, a layout, and one seat's board. Bit masks live only here."""
