"""Starts the command line: as `tts-tools`, or as `python -m tts_tools`."""


def run() -> None:
    try:
        from tts_tools.cli import main

        main(prog_name="tts-tools")
    except KeyboardInterrupt:
        # Ctrl-C came before the command line was loaded and could answer it.
        raise SystemExit("Aborted!") from None


if __name__ == "__main__":
    run()
