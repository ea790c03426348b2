"""The Lua and XML that go into a save, and the data that they carry."""
