"""What the `league` commands read and print. These modules need Django to be set up."""
