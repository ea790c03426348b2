"""A scene as letters, outlines and pictures, for a PDF. It must look as `paint` draws it."""
