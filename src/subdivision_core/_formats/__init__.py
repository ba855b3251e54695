"""The file formats and JSON forms: the only place that imports cattrs."""
