"""`python -m turnwright`."""

from turnwright.cli import main

if __name__ == "__main__":
    main()
