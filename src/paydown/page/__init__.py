"""The report as one web page: its data, scripts and styles."""
