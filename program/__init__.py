"""Makes tts-tools into a program that needs no Python: `python run.py python -m program`."""
