"""Writes artwork into a PDF, straight to disk.

ReportLab and the other libraries keep a whole document in memory until it is saved, which for a
thousand cards is most of a gigabyte. Here a picture is forgotten once it is written.
"""
