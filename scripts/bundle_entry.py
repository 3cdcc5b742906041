"""What the stand-alone `rehint` runs."""

from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()

    from rehint.cli.main import main

    main()
