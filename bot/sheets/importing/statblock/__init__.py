"""Reads stat blocks, as people copy them from PDFs and forum posts."""
